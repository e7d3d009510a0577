"""A quick estimate of how a team would fare against the pack at large.

Each kind of fighter spars once with every member of a field of final forms, so that its moves, its trait and the
server's parameters all count, in any pack. What sets one creature apart from its kind is then allowed for by formula.
"""

import functools
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from engine.analysis import formation_strength
from engine.combat.dice import dice_from, seed_from, shuffled
from engine.combat.kernel import Battle
from engine.combat.moves import Category
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter, Parameters, Setup, Side
from engine.combat.stats import AVERAGE_ROLLS, stats_at
from engine.content.pack.model import Pack
from engine.content.rules.admission import admitted, is_grown
from engine.content.rules.model import Rules

FIELD_SIZE = 24
BOUT_MS = 30_000
BEST_ANSWER = 0.3
"""How much of a team's worth against a foe is that of its best answer, and not of its average member."""
UNHURT = 0.04
"""Added to the HP that each side of a bout lost, so that no bout is won by infinite odds."""
SPEED_WEIGHT = 0.1


class Rated(NamedTuple):
    fighter: Fighter
    odds: tuple[float, ...]
    """Against each of the field: the HP that it would take, over the HP that it would lose."""

    @property
    def worth(self) -> float:
        return fmean(map(_share, self.odds))


class Field:
    """The foes that teams are measured against, as strong as they would be at `level`."""

    def __init__(self, pack: Pack, rules: Rules, level: int) -> None:
        self.pack, self.rules = pack, rules
        self.in_rows = formation_strength.applies(rules)
        cap = rules.battle.level_cap
        allowed = admitted(pack, rules) or [*pack.species.values()]
        usual = [each for each in allowed if is_grown(pack, rules, each) and each.rarity != "legendary"] or allowed
        by_element = sorted(shuffled(dice_from(0, "field"), usual), key=lambda each: each.elements[0])
        count = min(FIELD_SIZE, len(usual))
        species = [by_element[place * len(usual) // count] for place in range(count)]
        self.foes = tuple(pack.fighter(each, cap, AVERAGE_ROLLS) for each in species)
        self._scale = fmean(
            self.might(replace(foe, level=level, stats=stats_at(each.base, level, AVERAGE_ROLLS))) / self.might(foe)
            for each, foe in zip(species, self.foes, strict=True)
        )
        self._bouts = _bouts(rules.setup(rules.ruleset, 0, (Side(()), Side(self.foes))))

    def rate(self, fighter: Fighter) -> Rated:
        cap = self.rules.battle.level_cap
        form = self.pack.species[fighter.form or fighter.species]
        kind = replace(self.pack.fighter(form, cap, AVERAGE_ROLLS), moves=fighter.moves, orders=fighter.orders)
        factor = self.might(fighter) / self.might(kind) / self._scale
        armed = self.rules.setup(self.rules.ruleset, 0, (Side((kind,)), Side(()))).sides[0].fighters[0]
        return Rated(fighter, tuple(factor * each for each in _spar(self._bouts, armed)))

    def strength(self, team: Sequence[Rated]) -> float:
        """From 0 to 1. It ranks teams, and is no chance of winning."""
        return fmean(self._shares(team)) if team else 0.0

    def claim_to_lead(self, member: Rated) -> float:
        """The sturdiest goes first if there are rows, and otherwise the strongest."""
        return formation_strength.fitness_for_front(member.fighter) if self.in_rows else member.worth

    def _shares(self, team: Sequence[Rated]) -> list[float]:
        bonus = formation_strength.teamwork([each.fighter for each in team], self.foes, self.rules)
        empty = max(0, self.rules.team_size(self.rules.ruleset) - len(team))
        against = ([_share(bonus * odds) for odds in foe] for foe in zip(*(each.odds for each in team), strict=True))
        return [(1 - BEST_ANSWER) * sum(each) / (len(team) + empty) + BEST_ANSWER * max(each) for each in against]

    def might(self, fighter: Fighter) -> float:
        """What its stats and level do for its odds, in no particular unit."""
        if not RULESETS[self.rules.ruleset].uses_growth:
            return 1.0
        if self.in_rows:
            return formation_strength.might(fighter)
        stats = fighter.stats
        physical = sum(move.total_power for move in fighter.moves if move.category is Category.PHYSICAL)
        share = physical / (sum(move.total_power for move in fighter.moves) or 1)
        attack = share * stats.attack + (1 - share) * stats.sp_attack
        defense = (stats.defense + stats.sp_defense) / 2
        return float(stats.hp * (attack * defense) ** 0.5 * stats.speed**SPEED_WEIGHT * (fighter.level + 5))


class _Bouts:
    """Stands for a field and its parameters in a cache's key, where they would be slow to compare."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup


def _bouts(setup: Setup) -> _Bouts:
    return _shared_bouts(setup.ruleset, setup.parameters, setup.sides[1].fighters)


@functools.lru_cache(maxsize=64)
def _shared_bouts(ruleset: str, parameters: Parameters, foes: tuple[Fighter, ...]) -> _Bouts:
    return _Bouts(Setup(ruleset, parameters, 0, (Side(()), Side(foes)), BOUT_MS))


@functools.lru_cache(maxsize=2048)
def _spar(bouts: _Bouts, fighter: Fighter) -> tuple[float, ...]:
    """On standing orders."""
    odds = []
    for foe in bouts.setup.sides[1].fighters:
        bout = Battle(replace(bouts.setup, seed=seed_from(foe.species), sides=(Side((fighter,)), Side((foe,)))), keep=0)
        bout.finish()
        odds.append((1 - bout.health(1) + UNHURT) / (1 - bout.health(0) + UNHURT))
    return tuple(odds)


def _share(odds: float) -> float:
    return odds / (1 + odds)
