"""What can truly be said in a team's favour."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from engine.analysis import formation_strength
from engine.analysis.strength import Rated
from engine.combat.elements import Element, Matchup, targets_of
from engine.game.coaching.judge import Judge
from engine.game.creatures.ownership import Creature

CLEAR_GAIN = 0.02
"""In the share of a bout's damage that the team's best answer deals."""


class Reasons(NamedTuple):
    rivals: int
    answered: tuple[int, int]
    """How many of the rivals someone in the team would beat alone, before and after."""
    in_front: list[Creature]
    """The front row, if there are rows and someone stands behind it."""
    lead: Creature | None
    """Without rows: the first, if it is the strongest of several."""
    covered: int
    """How many elements the team has a strong attack against."""
    bonds: Sequence[str]
    loans: list[str]
    """Their species."""


def reasons_for(judge: Judge, before: Sequence[Creature], after: Sequence[Creature]) -> Reasons:
    own, fielded, in_rows = judge.admitted(after), judge.fielded(after), judge.field.in_rows
    fighters = [each.fighter for each in fielded]
    if in_rows:
        attacks = {element for each in fighters for element in each.elements}
    else:
        banned = judge.rules.battle.banned_moves
        attacks = {move.element for each in fighters for move in each.moves if move.power and move.id not in banned}
    front = formation_strength.front_row(judge.rules)
    leads = not in_rows and len(own) > 1 and own[0] == max(own, key=lambda each: judge.rate(each).worth)
    return Reasons(
        rivals=len(judge.field.foes),
        answered=(_answered(judge.fielded(before)), _answered(fielded)),
        in_front=own[:front] if in_rows and len(own) > front else [],
        lead=own[0] if leads else None,
        covered=len({target for each in attacks for target in targets_of(each, Matchup.STRONG)}),
        bonds=formation_strength.bonds(fighters, judge.rules),
        loans=loans_beside(judge, after),
    )


def loans_beside(judge: Judge, team: Sequence[Creature]) -> list[str]:
    return [each.fighter.species for each in judge.fielded(team)[len(judge.admitted(team)) :]]


def better_answered(judge: Judge, before: Sequence[Creature], after: Sequence[Creature]) -> Element | None:
    """The element of the rivals against whom the team's best answer gains most, if it clearly gains against any."""
    old, new = (_best_odds(judge.fielded(team)) for team in (before, after))
    gains: dict[Element, list[float]] = {}
    for foe, was, now in zip(judge.field.foes, old, new, strict=True):
        for element in foe.elements:
            gains.setdefault(element, []).append(now / (1 + now) - was / (1 + was))
    best = max(gains, key=lambda each: fmean(gains[each]))
    return best if fmean(gains[best]) >= CLEAR_GAIN else None


def _best_odds(team: Sequence[Rated]) -> list[float]:
    return [max(against) for against in zip(*(each.odds for each in team), strict=True)]


def _answered(team: Sequence[Rated]) -> int:
    return sum(odds > 1 for odds in _best_odds(team))
