"""Why Discord refuses the bot's messages in a channel, kept for the server's admins to see."""

from typing import Literal

from sqlalchemy import select

from engine.game.core.context import DAY_MS, Game, Scope
from engine.storage.tables.timers import NoticeRow, notice_troubles, notices
from engine.storage.tables.timers import NoticeTroubleRow as NoticeTroubleRow

Reason = Literal["locked", "archived", "forbidden", "automod"]
SHOWN_MS = 3 * DAY_MS
"""A message that is still wanted is tried far more often, which renews its entry."""
MOST_SHOWN = 5


async def note(scope: Scope, notice: NoticeRow, reason: Reason) -> None:
    here = notice_troubles.c.server_id == scope.server.id
    await scope.tx.delete(notice_troubles, here, notice_troubles.c.at < scope.now - SHOWN_MS)
    row = NoticeTroubleRow(scope.server.id, notice.channel_id, notice.kind, reason, scope.now)
    await scope.tx.put(notice_troubles, **row._asdict())


async def clear(scope: Scope, notice: NoticeRow) -> None:
    named = {"server_id": scope.server.id, "channel_id": notice.channel_id, "kind": notice.kind}
    await scope.tx.run(notice_troubles.delete().filter_by(**named))


async def lately(scope: Scope) -> list[NoticeTroubleRow]:
    """The newest of each channel."""
    recent = (
        select(notice_troubles).filter_by(server_id=scope.server.id).where(notice_troubles.c.at > scope.now - SHOWN_MS)
    )
    by_channel: dict[int, NoticeTroubleRow] = {}
    for row in await scope.tx.all(NoticeTroubleRow, recent.order_by(notice_troubles.c.at.desc())):
        by_channel.setdefault(row.channel_id, row)
    return list(by_channel.values())[:MOST_SHOWN]


async def retry(game: Game, server_id: int) -> None:
    """An admin may have mended it, so what was refused is tried now."""
    async with game.scope(server_id, write=True) as scope:
        refused = notices.c.server_id == server_id, notices.c.tries > 0, notices.c.due_at > scope.now
        await scope.tx.update(notices, *refused, due_at=scope.now)
    game.next_notice.bring_forward(scope.now)
