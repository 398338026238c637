"""The faces of jkz: the webhook receiver and the command line."""
