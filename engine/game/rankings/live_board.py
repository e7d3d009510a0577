"""Keeps a server's live board up to date. `admin.live_boards` places and removes it."""

from engine.game.core import notices
from engine.game.core.context import Scope
from engine.game.core.servers import LIVE_BOARD

DELAY_MS = 30_000
"""All the changes within this time share one edit."""


async def refresh(scope: Scope, delay_ms: int = DELAY_MS) -> None:
    """With no live board this runs no statement."""
    if scope.server.live_board:
        await notices.touch(scope, LIVE_BOARD, "", delay_ms)
