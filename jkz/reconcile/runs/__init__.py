"""The stages and commands that take an issue through its run."""
