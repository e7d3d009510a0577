"""Draws live battles and keeps their messages up to date."""
