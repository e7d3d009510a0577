"""Rounding as the rules do it."""

from math import floor

EPSILON = 1e-9
"""Keeps a product that is exactly 12 on paper from flooring to 11."""


def round_half_up(value: float) -> int:
    return floor(value + 0.5 + EPSILON)
