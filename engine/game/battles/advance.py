"""Keeps a live battle level with the clock."""

import logging

from engine.game.battles.slow_channel import is_waiting, ring_bell, wait_for_frames
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle

log = logging.getLogger(__name__)

LONGEST_WAIT_MS = 300_000
"""In all, so that no battle holds its player for ever."""
FIRST_TAP_MS = 60_000
"""How long a solo battle waits for its player to begin."""


class Contained:
    """A bug in one battle voids that battle and no other. Every frame uses it, and a generator would cost more."""

    __slots__ = ("_live",)

    def __init__(self, live: LiveBattle) -> None:
        self._live = live

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if not isinstance(error, Exception):
            return False
        log.error("Battle %s hit a fault and is void", self._live.record.id, exc_info=error)
        self._live.broken = True
        return True


def catch_up(game: Game, live: LiveBattle) -> None:
    """Advance to the present. A battle that stood still goes on from where it stood."""
    if live.over:
        return
    now, battle, kind = game.clock.steady(), live.battle, live.record.kind
    if live.origin is None:
        live.origin = now - battle.now
    if not (live.waiting or battle.now) and (patience := first_tap_within(live)):
        pause = max(0, min(now - live.origin, patience))
        _stand_still(live, pause)
        live.late_by += pause
    stood_at = live.origin + battle.now
    with Contained(live):
        if (since := stood_at if live.waiting or kind.holds(live) else live.unseen_from) is not None:
            _stand_still(live, max(0, min(now - max(since, stood_at), LONGEST_WAIT_MS - live.waited)))
        elif live.last_seen and is_waiting(live, now):
            _stand_still(live, wait_for_frames(live, now - live.origin))
        battle.advance(now - live.origin)
        if live.waited:
            ring_bell(live)
        kind.referee(live)


def _stand_still(live: LiveBattle, ms: int) -> None:
    assert live.origin is not None
    live.origin, live.waited = live.origin + ms, live.waited + ms


def first_tap_within(live: LiveBattle) -> int:
    """How much longer its clock waits to be started; 0 once it has been."""
    battle = live.battle
    untouched = not (battle.now or battle.commands) and live.record.is_solo
    return max(0, min(FIRST_TAP_MS - live.late_by, LONGEST_WAIT_MS - live.waited)) if untouched else 0


def start_clock(live: LiveBattle) -> None:
    """For a first tap that is no command."""
    if not live.over:
        live.battle.advance(1)


def wait_for_player(game: Game, live: LiveBattle, waiting: bool) -> None:
    """Stop or restart a solo battle's clock."""
    if live.record.is_solo and (waiting != live.waiting or live.unseen_from is not None):
        catch_up(game, live)
        live.waiting, live.unseen_from = waiting, None


def expect_frame(game: Game, live: LiveBattle, within_ms: int) -> None:
    """Stop a solo battle's clock after that long, whatever holds the frame up, until `wait_for_player` is called."""
    if live.record.is_solo and live.unseen_from is None:
        live.unseen_from = game.clock.steady() + within_ms


def is_paused(live: LiveBattle) -> bool:
    held = (live.waiting or live.record.kind.holds(live)) and live.waited < LONGEST_WAIT_MS
    return held or first_tap_within(live) > 0
