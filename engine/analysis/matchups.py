"""A cheap guess at who beats whom, from one short bout for each pair, and at how each side would pick."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from engine.combat.dice import seed_from
from engine.combat.kernel import Battle
from engine.combat.setup import Fighter, Parameters, Setup, Side
from engine.content.rules.model import Rules

Table = Sequence[Sequence[float]]
"""Each of our creatures' edge over each of theirs: from -1, a sure loss, to 1."""

DOUBT = 0.1
"""How far apart two creatures' worths may be and still leave the choice between them open."""
ROUNDS = 8
BOUT_MS = 15_000


class Outlook(NamedTuple):
    """What to expect when each side picks against the other's likely pick."""

    worths: list[float]
    """Each of our creatures' edge over their likely team."""
    edge: float
    """Our likely team's."""


def edges(rules: Rules, ours: Sequence[Fighter], theirs: Sequence[Fighter]) -> Table:
    ruleset, parameters = rules.ruleset, rules.of(rules.ruleset)

    def edge(own: Fighter, foe: Fighter) -> float:
        if own == foe:
            return 0
        if own.species > foe.species:  # one bout serves both ways round
            return -_spar(ruleset, parameters, foe, own)
        return _spar(ruleset, parameters, own, foe)

    return [[edge(own, foe) for foe in theirs] for own in ours]


def outlook(table: Table, count: int) -> Outlook:
    """Both sides pick `count`. In each round, each leans towards what answers the other's picks so far."""
    mirrored = [[-edge for edge in column] for column in zip(*table, strict=True)]
    ours, theirs = [1 / len(table)] * len(table), [1 / len(mirrored)] * len(mirrored)
    for played in range(ROUNDS):
        step = 2 / (played + 3)
        ours, theirs = (
            _leaning(ours, _worths(table, theirs), count, step),
            _leaning(theirs, _worths(mirrored, ours), count, step),
        )
    worths = _worths(table, theirs)
    return Outlook(worths, sum(map(mul, ours, worths)))


def _worths(table: Table, shares: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, shares)) for row in table]


def _leaning(shares: list[float], worths: Sequence[float], count: int, step: float) -> list[float]:
    """Each creature's share of its side's picks, moved a step towards the best `count`."""
    if count >= len(worths):
        return shares
    ranked = sorted(worths, reverse=True)
    bar = (ranked[count - 1] + ranked[count]) / 2
    chances = [1 / (1 + math.exp((bar - worth) / DOUBT)) for worth in worths]
    total = sum(chances)
    return [share + step * (chance / total - share) for share, chance in zip(shares, chances, strict=True)]


@lru_cache(maxsize=4096)
def _spar(ruleset: str, parameters: Parameters, own: Fighter, foe: Fighter) -> float:
    """A short bout on standing orders, scored by the shares of HP lost."""
    seed = seed_from(own.species, foe.species)
    bout = Battle(Setup(ruleset, parameters, seed, (Side((own,)), Side((foe,))), BOUT_MS), keep=0)
    bout.finish()
    taken, dealt = 1 - bout.health(0), 1 - bout.health(1)
    return (dealt - taken) / (dealt + taken) if dealt + taken else 0
