"""Scores and leaderboards."""
