"""Duels against a member, their ghost or the computer, and the tutorial."""
