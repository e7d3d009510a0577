"""What can truly be said in a team's favour."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.analysis import formation_strength
from engine.analysis.strength import Rated
from engine.combat.elements import Matchup, targets_of
from engine.game.coaching.judge import Judge
from engine.game.creatures.ownership import Creature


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
    loans: int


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
        loans=len(fielded) - len(own),
    )


def _answered(team: Sequence[Rated]) -> int:
    return sum(max(against) > 1 for against in zip(*(each.odds for each in team), strict=True))
