"""Battles played by policies that see what a player sees, as late as a player sees it."""

import heapq
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.combat.dice import Dice, dice_from, pick
from engine.combat.interface import Policy
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import Setup

POLICIES = ("orders", "random", "skilled")
"""Those of every ruleset."""
FRAME_MS = 2000
PRESS_GAP_MS = 600
"""No policy presses faster than a person does."""


class Pilot(NamedTuple):
    policy: str | Policy[Any] = "orders"
    """By name, or itself."""
    lag_ms: int = 0


@dataclass(frozen=True, slots=True)
class Summary:
    battles: int
    moves: int
    wins: tuple[int, int]
    draws: int
    timeouts: int
    median_seconds: float


def policies(ruleset: str) -> tuple[str, ...]:
    return (*POLICIES, *RULESETS[ruleset].one_liners)


def presses(battle: Battle, seat: int, policy: str | Policy[Any], dice: Dice) -> Sequence[str]:
    """What a policy presses on seeing the present frame."""
    if policy == "orders":
        return ()
    if policy == "random":
        return (pick(dice, actions),) if (actions := battle.actions(seat)) else ()
    ruleset, side = RULESETS[battle.setup.ruleset], battle.setup.seats[seat].side
    if isinstance(policy, str):
        policy = ruleset.skilled if policy == "skilled" else ruleset.one_liners[policy]
    wanted = policy(battle.view(seat), side, battle.setup.sides[side], dice)
    if not wanted or battle.setup.seats[seat].slots is None:
        return wanted
    own = battle.actions(seat)  # a policy plans for its whole side
    return [each for each in wanted if each in own]


def play(setup: Setup, pilots: Sequence[Pilot] = (Pilot(), Pilot()), *, keep: int | None = 0) -> Battle:
    """One pilot for each seat. A pilot's last press is answered with a fresh frame; otherwise it waits for the next."""
    battle = Battle(setup, keep=keep)
    dice = dice_from(setup.seed, "pilots")
    rested_at = [0] * len(pilots)
    # Each seat's next moment: when, a roll that orders equal times, the seat, and the presses it has yet to make.
    moments: list[tuple[int, float, int, Sequence[str]]] = sorted(
        (0, dice(), seat, ()) for seat, pilot in enumerate(pilots) if pilot.policy != "orders"
    )
    while moments:
        now, _, seat, planned = heapq.heappop(moments)
        policy, lag_ms = pilots[seat]
        battle.advance(now)
        if planned:
            battle.submit(seat, planned[0])
            rested_at[seat] = now + (FRAME_MS if policy == "random" else PRESS_GAP_MS)
        if battle.outcome:
            break
        if planned := planned[1:]:
            then = rested_at[seat]
        elif planned := presses(battle, seat, policy, dice):
            then = max(now + max(lag_ms, 1), rested_at[seat])  # never at once, so that seats see one moment alike
        else:
            then = now + FRAME_MS
        heapq.heappush(moments, (then, dice(), seat, planned))
    battle.finish()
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
