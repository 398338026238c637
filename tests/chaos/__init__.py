"""Pull requests through real processes that keep failing. docs/testing.md says what is checked."""
