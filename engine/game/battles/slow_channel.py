"""Keeps a battle between members fair when frames come slowly.

A press is answered with a fresh frame, so a player who keeps tapping would see threats that one who watches cannot.
The battle therefore never runs far past the frame that any player has.
"""

from engine.combat.kernel import BELL
from engine.game.core.live_battles import LiveBattle

SIGHT_MS = 4000
"""How far a battle may run past a player's frame. `benchmarks.depth slow_channel` measures that it is short enough."""
TOLD_FOR_MS = 3 * SIGHT_MS
"""Battle time for which panels go on saying so, so that the line does not flicker."""


def wait_for_frames(live: LiveBattle, reached: int) -> int:
    """Of a battle that would now reach that time, the milliseconds that it spends waiting instead."""
    battle = live.battle
    seen = [at for seat, at in live.last_seen.items() if seat not in battle.left]
    if not seen:
        return 0
    stops_at = max(battle.now, min(seen) + SIGHT_MS)
    most = battle.setup.time_cap_ms - stops_at * _pays_for_waits(live)
    if (pause := min(reached - stops_at, most - live.waited)) <= 0:
        return 0
    live.slowed_at = stops_at
    return pause


def time_left(live: LiveBattle) -> int:
    return max(0, live.battle.time_left - live.waited * _pays_for_waits(live))


def ring_bell(live: LiveBattle) -> None:
    battle = live.battle
    if not battle.outcome and not time_left(live):
        battle.submit(min({*range(len(battle.setup.seats))} - {*battle.left}), BELL)


def is_slowed(live: LiveBattle) -> bool:
    return live.slowed_at is not None and live.battle.now - live.slowed_at < TOLD_FOR_MS


def _pays_for_waits(live: LiveBattle) -> bool:
    """A duel lasts no longer than its cap says. A raid would be lost by that, so its waits are free."""
    return not live.record.is_solo and live.battle.setup.timeout_winner is None
