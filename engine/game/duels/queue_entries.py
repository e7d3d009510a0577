"""The queue's rows. Each change also reaches the messages that show them."""

import functools
from typing import Any

from sqlalchemy import select

from engine.game.core import notices
from engine.game.core.context import Scope
from engine.storage.tables.opponents import QueueEntryRow, queue_entries

INVITATION, CALL = "queue_invitation", "queue_call"
"""Kinds of notice: one for each format in which somebody waits, and one for each member who is being asked."""


async def entries(scope: Scope, **matching: Any) -> list[QueueEntryRow]:
    """Oldest first."""
    here = select(queue_entries).filter_by(server_id=scope.server.id, **matching)
    return await scope.tx.all(QueueEntryRow, here.order_by(queue_entries.c.id))


async def change(scope: Scope, row: QueueEntryRow, **values: Any) -> QueueEntryRow:
    await scope.tx.update(queue_entries, queue_entries.c.id == row.id, **values)
    return row._replace(**values)


async def remove(scope: Scope, row: QueueEntryRow, why: str) -> None:
    """Whoever was held for it keeps their place."""
    await scope.tx.delete(queue_entries, queue_entries.c.id == row.id)
    if row.asked_until:
        await notices.close(scope, CALL, row.id, {"state": "missed" if why == "missed" else "over"})
    tell(scope, row, why)
    for partner in await entries(scope, partner_id=row.id):
        await release(scope, partner)
    others_wait = await entries(scope, format_key=row.format_key)
    await (notices.touch if others_wait else notices.close)(scope, INVITATION, row.format_key)


async def release(scope: Scope, row: QueueEntryRow) -> None:
    """Its pairing is off, and it waits again."""
    if row.asked_until:
        await notices.close(scope, CALL, row.id, {"state": "off"})
    tell(scope, await change(scope, row, partner_id=None, asked_until=None), "waiting")


def tell(scope: Scope, row: QueueEntryRow, state: str) -> None:
    if row.message_id:
        scope.tx.on_commit.extend(functools.partial(listener, row, state) for listener in scope.game.on_queue)
