"""The one name that a move goes by in a battle. Under formation it is its skill's, as on the button."""

from cogs.ui.text import Text
from engine.combat.events import Kind
from engine.combat.formation import FORMATION
from engine.combat.formation.skills import SkillKind, kind_of
from engine.combat.setup import Setup


def skill_title(t: Text, kind: SkillKind) -> str:
    return t(f"formation.name.{kind}")


def move_name(t: Text, setup: Setup, ref: str, kind: Kind = Kind.HIT) -> str:
    """`ref` and `kind` are an event's. A healer strikes once its team's heals are spent, with the same `ref`."""
    if setup.ruleset == FORMATION.name:
        stored = (move for side in setup.sides for each in side.fighters for move in each.moves if move.id == ref)
        if move := next(stored, t.pack.moves.get(ref)):  # a pruned battle keeps no moves
            spent = kind_of(move) is SkillKind.HEAL and kind is not Kind.HEAL
            return skill_title(t, SkillKind.STRIKE if spent else kind_of(move))
    return t.move(ref)
