"""Prepares a repository's dependencies, finds the command for its tests, and runs that in a sandbox."""
