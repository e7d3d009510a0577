"""Tournaments: sign-up, rounds of matches, places and prizes."""
