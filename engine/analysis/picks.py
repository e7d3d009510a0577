"""How each side of a draft is likely to pick, and who that favours.

A team is worth its best answer to each rival, less the rivals' best answers to it. Each side leans towards the teams
that do well against the other's likely teams, and leaves close choices to chance.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from operator import mul
from typing import NamedTuple

from engine.analysis.matchups import Table

TEAM_DOUBT = 0.11
"""A team that is worth this much more than another is e times as likely."""
LEAD_DOUBT = 0.25
"""The same for which member goes first."""
LEAD_WEIGHT = 0.3
"""How much the opening match-up counts, beside the teams."""
ROUNDS = 4


class Plan(NamedTuple):
    """One side's way to pick."""

    teams: Sequence[tuple[int, ...]]
    chances: Sequence[float]
    """Of each team."""
    shares: Sequence[float]
    """How much of the likely team each creature is."""
    eagerness: Sequence[float]
    """Each creature's weight in the draw for its team's next place."""

    def leads(self) -> list[float]:
        """Each creature's chance of going first."""
        leads = [0.0] * len(self.eagerness)
        for team, chance in zip(self.teams, self.chances, strict=True):
            total = sum(map(self.eagerness.__getitem__, team))
            for member in team:
                leads[member] += chance * self.eagerness[member] / total
        return leads


class Outlook(NamedTuple):
    plans: tuple[Plan, Plan]
    """Ours, then theirs."""
    edge: float
    """Ours, when both sides follow their plans; 0 is even."""


class _Picker:
    """One side, while it makes up its mind."""

    def __init__(self, table: Table, count: int) -> None:
        self.table, count = table, min(count, len(table))
        self.teams = list(combinations(range(len(table)), count))
        self.members = [[(each in team) / count for each in range(len(table))] for team in self.teams]
        self.answers = [[*map(max, zip(*map(table.__getitem__, team), strict=True))] for team in self.teams]
        self._members_by_creature = [*zip(*self.members, strict=True)]
        self._answers_by_rival = [*zip(*self.answers, strict=True)]
        self._settle([1 / len(self.teams)] * len(self.teams))

    def worths(self, rival: "_Picker") -> list[float]:
        answered, threatened = _weighed(self.answers, rival.shares), _weighed(self.members, rival.threats)
        return [gain - loss for gain, loss in zip(answered, threatened, strict=True)]

    def lean(self, worths: Sequence[float], step: float) -> None:
        weights = [math.exp(worth / TEAM_DOUBT) for worth in worths]
        total = sum(weights)
        self._settle([old + step * (new / total - old) for old, new in zip(self.chances, weights, strict=True)])

    def plan(self, rival: "_Picker") -> Plan:
        eagerness = [math.exp(edge / LEAD_DOUBT) for edge in _weighed(self.table, rival.shares)]
        return Plan(self.teams, self.chances, self.shares, eagerness)

    def _settle(self, chances: list[float]) -> None:
        self.chances = chances
        self.shares = _weighed(self._members_by_creature, chances)
        self.threats = _weighed(self._answers_by_rival, chances)  # its likely team's best edge over each rival


def outlook(table: Table, count: int) -> Outlook:
    """Both sides pick `count`, or their whole hand. Every possible team is weighed, so hands must be small."""
    ours = _Picker(table, count)
    theirs = _Picker([[-edge for edge in column] for column in zip(*table, strict=True)], count)
    for played in range(ROUNDS):
        our_worths, their_worths = ours.worths(theirs), theirs.worths(ours)
        ours.lean(our_worths, step := 2 / (played + 3))
        theirs.lean(their_worths, step)
    plans = ours.plan(theirs), theirs.plan(ours)
    opening = sum(map(mul, plans[0].leads(), _weighed(table, plans[1].leads())))
    return Outlook(plans, sum(map(mul, ours.chances, ours.worths(theirs))) + LEAD_WEIGHT * opening)


def _weighed(rows: Table, weights: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, weights)) for row in rows]
