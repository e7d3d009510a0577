"""Keeps a live battle level with the clock."""

import contextlib
import logging
from collections.abc import Iterator

from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle

log = logging.getLogger(__name__)


@contextlib.contextmanager
def contained(live: LiveBattle) -> Iterator[None]:
    """A bug in one battle voids that battle and no other."""
    try:
        yield
    except Exception:
        log.exception("Battle %s hit a fault and is void", live.record.id)
        live.broken = True


def catch_up(game: Game, live: LiveBattle) -> None:
    """Advance to the present. A battle that stood still goes on from where it stood."""
    now = game.clock.steady()
    if not live.over:
        if live.origin is None:
            live.origin = now - live.battle.now
        with contained(live):
            live.battle.advance(now - live.origin)
