"""Pull requests through real processes that keep failing. docs/chaos.md says what is checked."""
