"""Mercy's volleys, lanes and meters, which no event holds: the stored presses are played again, as a spectator."""

from collections import deque
from typing import NamedTuple

from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.mercy.view import MercyView
from engine.game.battles.replays import Replay


class Exchange(NamedTuple):
    volleys: tuple[tuple[str, ...], ...]
    """By the side that they fall on."""
    lanes: tuple[int | None, ...]
    """None for a monster, which dodges nothing."""
    mercy: tuple[float | None, ...]
    """Afterwards. None for a side that faces a monster, which spares nobody."""


def exchanges(replay: Replay) -> dict[int, Exchange]:
    """By time, with the opening at -1. Empty unless today's mercy plays the battle to the very same events."""
    if replay.record.setup.ruleset != "mercy" or replay.record.setup.past_version:
        return {}
    battle, commands = Battle(replay.record.setup), deque(replay.commands)
    before = battle.view_as(MercyView, None)
    found = {-1: _between(before, before)}
    for at in sorted({each.at for each in replay.events if each.kind is not Kind.ENTER}):
        while commands and commands[0].at <= at:
            battle.advance(commands[0].at)
            battle.submit(*commands.popleft()[1:])
        battle.advance(at)
        after = battle.view_as(MercyView, None)
        found[at], before = _between(before, after), after
    return found if list(battle.events) == replay.events else {}


def _between(before: MercyView, after: MercyView) -> Exchange:
    return Exchange(
        tuple(tuple("".join(row) for row in each.incoming) for each in before.parties),
        tuple(each.lane if each.lv else None for each in after.parties),
        tuple(own.mercy if foe.lv else None for own, foe in (after.parties, after.parties[::-1])),
    )
