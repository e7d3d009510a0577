"""What each kind of battle adds to a frame, and how it ends."""

from cogs.live.kinds import duel, floor, match, tutorial, wild

PRESENTED = (duel, floor, match, tutorial, wild)
"""Importing one registers it."""
