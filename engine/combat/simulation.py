"""Battles played by policies that see what a player sees, as late as a player sees it."""

import heapq
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.combat.dice import Dice, dice_from, pick
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import Setup

POLICIES = ("orders", "random", "skilled")
FRAME_MS = 2000


class Pilot(NamedTuple):
    policy: str = "orders"
    lag_ms: int = 0


@dataclass(frozen=True, slots=True)
class Summary:
    battles: int
    moves: int
    wins: tuple[int, int]
    draws: int
    timeouts: int
    median_seconds: float


def presses(battle: Battle, seat: int, policy: str, dice: Dice) -> Sequence[str]:
    """What a policy presses on seeing the present frame."""
    if policy == "skilled":
        setup, side = battle.setup, battle.setup.seats[seat].side
        return RULESETS[setup.ruleset].skilled(battle.view(seat), side, setup.sides[side], dice)
    if policy == "random" and (actions := battle.actions(seat)):
        return (pick(dice, actions),)
    return ()


def play(setup: Setup, pilots: Sequence[Pilot] = (Pilot(), Pilot()), *, keep: int | None = 0) -> Battle:
    """One pilot for each seat."""
    battle = Battle(setup, keep=keep)
    if all(pilot.policy == "orders" for pilot in pilots):
        battle.finish()
        return battle
    dice = dice_from(setup.seed, "pilots")
    on_the_way: list[tuple[int, float, int, Sequence[str]]] = []
    frame = 0
    while not battle.outcome:
        if on_the_way and on_the_way[0][0] < frame:
            arrival, _, seat, actions = heapq.heappop(on_the_way)
            battle.advance(arrival)
            for action in actions:
                battle.submit(seat, action)
            continue
        battle.advance(frame)
        for seat, pilot in enumerate(pilots):
            if not battle.outcome and (actions := presses(battle, seat, pilot.policy, dice)):
                heapq.heappush(on_the_way, (frame + pilot.lag_ms, dice(), seat, actions))
        frame += FRAME_MS
    return battle


def summarise(battles: Iterable[Battle]) -> Summary:
    results = [(battle.finish(), battle.moves) for battle in battles]
    winners = [outcome.winner for outcome, _ in results]
    return Summary(
        battles=len(results),
        moves=sum(moves for _, moves in results),
        wins=(winners.count(0), winners.count(1)),
        draws=winners.count(None),
        timeouts=sum(outcome.reason == "time" for outcome, _ in results),
        median_seconds=round(statistics.median(outcome.at for outcome, _ in results) / 1000, 1),
    )
