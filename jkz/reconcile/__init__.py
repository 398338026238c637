"""Bringing GitHub in line with the record: read, decide, apply."""
