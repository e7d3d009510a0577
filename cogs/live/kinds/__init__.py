"""What each kind of battle adds to a frame, and how it ends."""

from cogs.live.kinds import duel, floor, ladder, match, raid, tutorial, wild

PRESENTED = (duel, floor, ladder, match, raid, tutorial, wild)
"""Importing one registers it."""
