"""Errors that several parts of jkz raise."""


class SettingsError(Exception):
    """A setting is missing or wrong. The message names it and says how to put it right."""


class UsageError(Exception):
    """A command was given something that it cannot work with."""
