"""Placing and removing the board that the bot keeps in a channel. A server has one at most."""

from engine.game.admin.audit import administering, record
from engine.game.core import notices
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.servers import LIVE_BOARD


async def place(game: Game, admin: Who, channel_id: int, kind: str = "duel", key: str = "") -> None:
    """With no key it follows the server's default format."""
    async with administering(game, admin.server_id) as scope:
        await notices.post(scope, LIVE_BOARD, "", channel_id, data={"kind": kind, "key": key})
        await record(scope, admin, "live_board", channel=channel_id)


async def remove(game: Game, admin: Who) -> None:
    async with administering(game, admin.server_id) as scope:
        if not scope.server.live_board:
            raise Refusal("no_live_board")
        await notices.close(scope, LIVE_BOARD, "")
        await record(scope, admin, "no_live_board")


async def placed(scope: Scope) -> int | None:
    """Its channel."""
    return scope.server.live_board.channel_id if scope.server.live_board else None
