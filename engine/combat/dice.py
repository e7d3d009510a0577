"""Randomness that is passed in, and the same on every Python version.

Everything is built on `Random.random`, the one method whose sequence Python promises to keep.
"""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

Dice = Callable[[], float]
"""Returns the next roll, from 0 up to but not including 1."""


def seed_from(*parts: object) -> int:
    """A seed that depends on every part, and says nothing about its neighbours."""
    digest = hashlib.sha256("/".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8]) >> 1


def dice_from(*parts: object) -> Dice:
    return random.Random(seed_from(*parts)).random


def between(dice: Dice, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return low + int(dice() * (high - low + 1))


def pick(dice: Dice, options: Sequence[T]) -> T:
    return options[int(dice() * len(options))]


def weighted(dice: Dice, options: Sequence[T], weights: Sequence[float]) -> T:
    roll = dice() * sum(weights)
    for option, weight in zip(options, weights, strict=True):
        roll -= weight
        if roll < 0:
            return option
    return options[-1]


def shuffled(dice: Dice, options: Iterable[T]) -> list[T]:
    return sorted(options, key=lambda _: dice())
