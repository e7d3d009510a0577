"""Placing and removing the board that the bot keeps in a channel. A server has one at most."""

from engine.game.admin.audit import administering, record, record_deletion
from engine.game.core import notices
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.core.servers import LIVE_BOARD, LiveBoard
from engine.game.rankings import live_board
from engine.game.rankings.board_kinds import FORMAT_KINDS, MEMBER_KINDS, RULESET_KINDS, key_for


async def place(game: Game, admin: Who, channel_id: int, kind: str | None = None, key: str | None = None) -> None:
    """Replaces an earlier one, and keeps its kind and key unless given. An empty key follows the default format."""
    if kind and kind not in MEMBER_KINDS:
        raise Refusal("bad_option", query=kind)
    async with administering(game, admin.server_id) as scope:
        earlier = scope.server.live_board or LiveBoard(channel_id, "duel", "")
        kind, key = kind or earlier.kind, earlier.key if key is None else key
        key = key_for(scope.server, scope.pack, kind, key) if key and kind in (*FORMAT_KINDS, *RULESET_KINDS) else ""
        await notices.post(scope, LIVE_BOARD, "", channel_id, data={"kind": kind, "key": key})
        await live_board.await_midnight(scope)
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


async def lost(game: Game, notice: NoticeRow) -> None:
    """Its message or channel is gone. An admin may have removed or replaced it meanwhile."""
    async with administering(game, notice.server_id) as scope:
        if (stored := await notices.find(scope, LIVE_BOARD, "")) and stored.id == notice.id and not stored.final:
            await notices.forget(scope, LIVE_BOARD, "")
            await record_deletion(scope, "live_board", notice.channel_id)


async def drop_format(scope: Scope, format_key: str) -> None:
    if (live := scope.server.live_board) and live.key == format_key:
        await notices.close(scope, LIVE_BOARD, "")
        await record_deletion(scope, "live_board_format", live.channel_id)
