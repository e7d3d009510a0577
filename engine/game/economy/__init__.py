"""Coins, energy, items and trades."""
