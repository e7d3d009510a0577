"""What a rival will do next, judged from the order of what it has done."""

import functools
from collections.abc import Callable

Past = tuple[bool, ...]
"""Whether it did something at each of its latest chances, oldest first."""

SLIP = 0.08
"""How often one who keeps a rhythm breaks it."""


def _rate(past: Past, usual: float) -> float:
    """What was expected counts as one chance more."""
    return (sum(past) + usual) / (len(past) + 1)


def _echo(back: int, *, flipped: bool = False) -> Callable[[Past, float], float]:
    return lambda past, usual: usual if len(past) < back else 1 - SLIP if past[-back] != flipped else SLIP


_KINDS = ((_rate, 0.45), (_echo(1), 0.25), (_echo(1, flipped=True), 0.2), (_echo(3), 0.1))
"""Kinds of rival, and how common each is: one who leaves it to chance, repeats, alternates, or goes round in threes."""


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
