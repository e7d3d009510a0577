"""A cheap guess at who beats whom, from a ruleset's own damage estimate, and at how each side would pick."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from engine.combat.estimates import AT_REST
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter, Parameters, Side
from engine.content.rules.model import Rules

Table = Sequence[Sequence[float]]
"""Each of our creatures' edge over each of theirs: from -1, a sure loss, to 1."""

DOUBT = 0.06
"""How far apart two creatures' worths may be and still leave the choice between them open."""
ROUNDS = 12


class Outlook(NamedTuple):
    """What to expect when each side picks against the other's likely pick."""

    worths: list[float]
    """Each of our creatures' edge over their likely team."""
    edge: float
    """Our likely team's."""


def edges(rules: Rules, ours: Sequence[Fighter], theirs: Sequence[Fighter]) -> Table:
    ruleset, parameters = rules.ruleset, rules.of(rules.ruleset)

    def edge(own: Fighter, foe: Fighter) -> float:
        dealt, taken = _pace(ruleset, parameters, own, foe), _pace(ruleset, parameters, foe, own)
        return (dealt - taken) / (dealt + taken) if dealt + taken else 0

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
def _pace(ruleset: str, parameters: Parameters, attacker: Fighter, target: Fighter) -> float:
    """The share of the target's HP taken each second, with one action a second and the hardest ready blow first."""
    estimate = RULESETS[ruleset].estimate(Side((attacker,)), Side((target,)), parameters, AT_REST)
    moves = {move.id: move for move in attacker.moves}
    dealt, free = 0.0, 1.0
    for blow in estimate.blows:
        move = moves.get(blow.low.ref)
        share = min(free, 1000 / (move.cooldown_ms + 500)) if move else free
        dealt += (
            share * max(0, blow.low.amount + blow.high.amount) / 2 * blow.hits * (move.accuracy / 100 if move else 1)
        )
        free -= share
    return dealt / estimate.target_hp
