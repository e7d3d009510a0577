"""What each kind of battle adds to a frame, and how it ends."""

from cogs.live.kinds import duel, floor, ladder, match, tutorial, wild

PRESENTED = (duel, floor, ladder, match, tutorial, wild)
"""Importing one registers it."""
