"""Raids: members together against the week's boss."""
