"""GitHub's GraphQL API, over a small subset of its schema."""
