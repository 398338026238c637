"""Plain, read-only pages."""
