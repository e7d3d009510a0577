"""What a rival will do next, judged from the order of what it has done."""

import functools
from collections.abc import Callable
from itertools import pairwise

Past = tuple[bool, ...]
"""Whether it did something at each of its latest chances, oldest first."""

SLIP = 0.08
"""How often one who keeps a rhythm breaks it."""
OPENING_ENDS = 0.35
"""The odds, at each chance, that one who is playing an opening is done with it."""


def _rate(past: Past, usual: float) -> float:
    """What was expected counts as one chance more."""
    return (sum(past) + usual) / (len(past) + 1)


def _echo(back: int, *, flipped: bool = False) -> Callable[[Past, float], float]:
    return lambda past, usual: usual if len(past) < back else 1 - SLIP if past[-back] != flipped else SLIP


def _opening(past: Past, usual: float) -> float:
    """One thing for a while, and then the other for good."""
    change = SLIP if any(a != b for a, b in pairwise(past)) else OPENING_ENDS
    return usual if not past else 1 - change if past[-1] else change


_KINDS = ((_rate, 0.35), (_echo(1), 0.2), (_echo(1, flipped=True), 0.2), (_echo(3), 0.1), (_opening, 0.15))
"""Kinds of rival, and how common each is: one who gambles, repeats, alternates, goes round in threes, or opens."""


@functools.lru_cache(maxsize=512)
def foresee(past: Past, usual: float) -> float:
    """The odds that it does so next time. Each kind of rival counts by how well it would have foretold the past."""
    total = foreseen = 0.0
    for odds, weight in _KINDS:
        for index, did in enumerate(past):
            chance = odds(past[:index], usual)
            weight *= chance if did else 1 - chance
        total, foreseen = total + weight, foreseen + weight * odds(past, usual)
    return foreseen / total
