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
LONGEST_SOLO_MS = 300_000
"""The wait for a first tap comes off a battle's clock as far as it would make it last longer than this."""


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


def is_waiting(live: LiveBattle, steady: int) -> bool:
    """Whether by now it has come to the end of what a held-up frame shows."""
    return live.origin is not None and steady - live.origin > min(live.last_seen.values()) + SIGHT_MS


def time_left(live: LiveBattle) -> int:
    cap = live.battle.setup.time_cap_ms
    late = max(0, live.late_by - max(0, LONGEST_SOLO_MS - cap))
    return max(0, live.battle.time_left - late - live.waited * _pays_for_waits(live))


def ring_bell(live: LiveBattle) -> None:
    """A late start loses no fight: unless the bell would win it, the time that it cost is played out at once."""
    battle = live.battle
    if battle.outcome or time_left(live):
        return
    if live.record.is_solo and battle.winner_on_time() != 0:
        battle.finish()
    else:
        battle.submit(min({*range(len(battle.setup.seats))} - {*battle.left}), BELL)


def is_slowed(live: LiveBattle) -> bool:
    return live.slowed_at is not None and live.battle.now - live.slowed_at < TOLD_FOR_MS


def _pays_for_waits(live: LiveBattle) -> bool:
    """A duel lasts no longer than its cap says. A raid would be lost by that, so its waits are free."""
    return not live.record.is_solo and live.battle.setup.timeout_winner is None
