"""Carrying out actions. Each can be run twice, and killed at any point."""
