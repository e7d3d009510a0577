"""Why a battle ended as it did: the deciding blow, damage by creature, and one piece of advice a side."""

import functools
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from engine.combat.advice import BLOWS, Advice, Hindsight
from engine.combat.events import Event, Kind
from engine.combat.interface import View
from engine.combat.kernel import NOT_MOVES, Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import SIDES

COMEBACK = 0.1
"""The share of HP by which a winner must have trailed for the fight to have turned."""
LEVEL_GAP, LEVEL_RATIO = 2, 1.15


class Moment(NamedTuple):
    why: Literal["turned", "final", "heaviest", "spared"]
    at: int
    side: int
    slot: int
    """With `side`, the creature that did it."""
    move: str
    amount: int
    """Damage or, for a sparing, how many acts had calmed the foe."""


class Review(NamedTuple):
    deciding: Moment | None
    damage: list[list[int]]
    """By side and slot: what its blows dealt. Burns and the like are nobody's."""
    advice: list[Advice | None]
    """By side."""


def review(battle: Battle, advised: Collection[int]) -> Review:
    """Of a finished battle that has kept all its events. `advised` are sides."""
    blows = [each for each in battle.events if each.kind in BLOWS]
    damage = [[0] * len(side.fighters) for side in battle.setup.sides]
    for each in blows:
        damage[1 - each.side][each.by] += each.amount
    advice = [_advice(battle, side, damage) if side in advised else None for side in SIDES]
    return Review(_deciding(battle, blows), damage, advice)


def _deciding(battle: Battle, blows: Sequence[Event]) -> Moment | None:
    at, winner, reason = battle.finish()
    if winner is not None and reason == "spared":
        calmed = sum(each.kind is Kind.CALM and each.side == winner for each in battle.events)
        return Moment("spared", at, winner, 0, "", calmed)
    if reason == "forfeit":  # no blow decided it
        return None
    if not (landed := [each for each in blows if each.side != winner and each.amount]):
        return None
    why: Literal["turned", "final", "heaviest"]
    if winner is not None and reason in ("knockout", "time") and (turn := _turning_blow(battle, winner)):
        why, blow = "turned", turn
    elif winner is not None and reason == "knockout" and landed[-1].at == at and not landed[-1].hp:
        why, blow = "final", landed[-1]
    else:
        why, blow = "heaviest", max(landed, key=lambda each: each.amount)
    return Moment(why, blow.at, 1 - blow.side, blow.by, blow.ref, blow.amount)


def _turning_blow(battle: Battle, winner: int) -> Event | None:
    """The one that put a winner who had trailed ahead for good."""
    if battle.setup.has_party:  # in a raid, nobody is ahead on HP
        return None
    opening = Battle(battle.setup, keep=0)
    hp = [[each.hp for each in opening.vitals(side)] for side in SIDES]
    full = [sum(each.max_hp for each in opening.vitals(side)) for side in SIDES]

    def lead() -> float:
        return sum(hp[winner]) / full[winner] - sum(hp[1 - winner]) / full[1 - winner]

    worst, turn = lead(), None
    for each in (each for each in battle.events if each.hp >= 0):
        before, hp[each.side][each.slot] = lead(), each.hp
        if (after := lead()) <= 0:
            worst, turn = min(worst, after), None
        elif before <= 0:
            turn = each
    return turn if turn and turn.kind in BLOWS and worst <= -COMEBACK else None


def _advice(battle: Battle, side: int, damage: Sequence[Sequence[int]]) -> Advice | None:
    """The first that applies. A fight in which nothing happened has none."""
    setup, (_, winner, reason) = battle.setup, battle.finish()
    seats = setup.seats_on(side)
    presses = [each.action for each in battle.commands if each.seat in seats and each.action not in NOT_MOVES]
    if not (any(map(any, damage)) or reason in ("spared", "time")):
        return None
    views_at = functools.partial(_views_at, battle, seats[0])
    past = Hindsight(setup, side, list(battle.events), presses, battle.view(seats[0]), views_at)
    if winner != side and (handicap := _handicap(past)):
        return handicap
    idle = None if presses else Advice("idle", {})
    if idle and winner != side:
        return idle
    advise = RULESETS[setup.ruleset].advise
    if found := (advise and advise(past)) or idle:
        return found
    if not (most := max(damage[1 - side])):
        return Advice("unhit", {}) if winner == side else None
    return Advice("study", {"foe": damage[1 - side].index(most), "amount": most})


def _handicap(past: Hindsight[View]) -> Advice | None:
    if not RULESETS[past.setup.ruleset].uses_growth:
        return None
    own, foes = (past.setup.sides[side].fighters for side in (past.side, 1 - past.side))
    if len(own) < len(foes):
        return Advice("outnumbered", {"yours": len(own), "theirs": len(foes)})
    yours, theirs = (round(fmean(each.level for each in team)) for team in (own, foes))
    if theirs >= max(yours + LEVEL_GAP, yours * LEVEL_RATIO):
        return Advice("levels", {"yours": yours, "theirs": theirs})
    return None


def _views_at(battle: Battle, seat: int, times: Iterable[int]) -> Iterator[View]:
    again, commands = Battle(battle.setup, keep=0), deque(battle.commands)
    for time in times:
        while commands and commands[0].at <= time:
            command = commands.popleft()
            again.advance(command.at)
            again.submit(command.seat, command.action)
        again.advance(time)
        yield again.view(seat)
