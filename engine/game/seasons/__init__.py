"""Seasons: when they end, who won them, and the champion role."""
