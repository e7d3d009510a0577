"""With frames 9 s apart, a player who taps for a fresh one each second against one who waits. Both are `skilled`."""

import heapq
import statistics
from collections.abc import Iterator, Sequence
from typing import cast

from benchmarks.depth.figure import LAG_MS, Figure
from engine.analysis.simulate import random_setups
from engine.combat.dice import dice_from
from engine.combat.interface import Outcome
from engine.combat.kernel import Battle
from engine.combat.setup import Setup
from engine.combat.simulation import PRESS_GAP_MS, presses
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.battles.advance import catch_up
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleKind, BattleRecord, LiveBattle, MessageRef, Participant

FRAME_MS, TAP_MS = 9000, 1000


class Stopwatch:
    """All of a game that `catch_up` reads."""

    def __init__(self) -> None:
        self.clock, self.ms = self, 0

    def steady(self) -> int:
        return self.ms


def duel(setup: Setup, tapper: int, *, slowed: bool) -> tuple[Outcome, int]:
    """Also returns how long it really took."""
    record = BattleRecord(1, 1, BattleKind(), setup, (Participant(user_id=1), Participant(user_id=2)))
    live, watch = LiveBattle(record, Battle(setup, keep=0), MessageRef(1)), Stopwatch()
    battle, dice, rested_at = live.battle, dice_from(setup.seed, "pilots"), [0, 0]
    moments: list[tuple[int, float, int, Sequence[str]]] = sorted((0, dice(), seat, ()) for seat in (0, 1))
    while True:
        watch.ms, _, seat, planned = heapq.heappop(moments)
        catch_up(cast(Game, watch), live)
        if planned:
            battle.submit(seat, planned[0])
            rested_at[seat] = watch.ms + PRESS_GAP_MS
        if battle.outcome:
            return battle.outcome, min(watch.ms, battle.now + live.waited)
        if slowed:
            live.last_seen[seat] = battle.now
        if planned := planned[1:]:
            then = rested_at[seat]
        elif planned := presses(battle, seat, "skilled", dice):
            then = max(watch.ms + LAG_MS, rested_at[seat])
        else:
            then = watch.ms + (TAP_MS if seat == tapper else FRAME_MS)
        heapq.heappush(moments, (then, dice(), seat, planned))


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure]:
    setups = [*random_setups(bundled_pack(), Rules(), ruleset, battles, seed, mirror=True)]
    for slowed in (False, True):
        results = [duel(setup, number % 2, slowed=slowed) for number, setup in enumerate(setups)]
        wins = sum(0.5 if end.winner is None else end.winner == number % 2 for number, (end, _) in enumerate(results))
        clock = "a clock that waits" if slowed else "a clock that does not wait"
        yield Figure(f"The tapper's wins, with {clock}", 100 * wins / battles, 0, 55 if slowed else 100)
    yield Figure("Median duel, waits included", statistics.median(ms for _, ms in results) / 1000, 0, 300, " s")
    yield Figure("Duels decided on time", 100 * sum(end.reason == "time" for end, _ in results) / battles, 0, 100)
