"""Keeps a server's live board up to date. `admin.live_boards` places and removes it."""

from engine.game.core import notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import DAY_MS, NAMES, Scope
from engine.game.core.servers import LIVE_BOARD
from engine.game.rankings.board_kinds import key_for, stored_as

DELAY_MS = 30_000
"""All the changes within this time share one edit."""


async def refresh(scope: Scope, delay_ms: int = DELAY_MS) -> None:
    """With no live board this runs no statement."""
    if scope.server.live_board:
        await notices.touch(scope, LIVE_BOARD, "", delay_ms)


async def follow_changes(scope: Scope) -> None:
    """Before a commit: refreshes it if the transaction has changed its scores, or anybody's name."""
    if live := scope.server.live_board:
        shown = stored_as(scope, live.kind, key_for(scope.server, scope.pack, live.kind, live.key))
        if not scope.tx.changed.isdisjoint((shown, NAMES)):
            await refresh(scope)


async def await_midnight(scope: Scope) -> None:
    await set_alarm(scope, scope.alarms.live_board, "", (scope.day + 1) * DAY_MS)


async def new_day(scope: Scope, _subject: str) -> None:
    """A day's or a week's board changes with no write. The edit also finds out one whose message is gone."""
    if scope.server.live_board:
        await refresh(scope)
        await await_midnight(scope)
