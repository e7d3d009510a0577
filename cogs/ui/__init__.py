"""Screens, pictures and text. Nothing here knows of an interaction."""
