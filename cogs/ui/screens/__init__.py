"""Screens that more than one cog shows."""
