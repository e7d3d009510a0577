"""Errors that the person running the bot can put right."""


class SetupError(Exception):
    """Its message is one line that says what to fix."""
