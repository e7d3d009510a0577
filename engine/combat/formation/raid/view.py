"""What a raid's frame shows. Raiders have no secrets, from each other or from spectators."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.raid.boss import BossMove
from engine.combat.formation.view import TeamView


class RaidView(NamedTuple):
    rules: FormationParameters
    teams: tuple[TeamView, TeamView]
    move: BossMove
    """The one that is announced or, while the boss rests, the next."""
    lands_in: int
    """0 while the boss rests."""
    announced_in: int
    """0 once it is announced."""
    target: int | None
    """Of an announced Crush."""
    given: Mapping[int, int]
    """By slot, the points towards breaking the announced move."""
    needed: int
    broke: BossMove | None
    """The move whose breaking still staggers the boss."""
    warning_ms: int
    beat_ms: int
    """From one move's landing to the next's."""
    cycles: Sequence[int]
    """By slot, from the use of a skill until it is ready again."""
