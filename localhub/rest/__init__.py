"""GitHub's REST routes, as far as jkz and a person driving it need them."""
