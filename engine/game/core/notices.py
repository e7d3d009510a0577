"""Messages kept in a channel. A change is noted in its own transaction, and `cogs.background.timers` delivers it.

A notice is known by its kind and subject. It stores no names: its message is drawn from what is stored at that moment.
"""

import secrets

from sqlalchemy import ColumnElement, case, select

from engine.game.core import notice_trouble
from engine.game.core.context import Game, Scope
from engine.storage.tables.timers import NoticeRow as NoticeRow
from engine.storage.tables.timers import notices
from engine.versioning import Json, Versions

DATA = Versions("notice")
FIRST_RETRY_MS = 10_000
MAX_TRIES = 9
LONGEST_MS = 2 * 3_600_000
"""Longer than any retry waits: a time further off was set by a clock that ran ahead."""
REPLYING_MS = 10_000
"""The delay of a notice that an interaction will post as its reply. If that fails, the channel still gets it."""

Subject = int | str


async def post(
    scope: Scope,
    kind: str,
    subject: Subject,
    channel_id: int,
    *,
    data: Json | None = None,
    language: str = "",
    delay_ms: int = 0,
    final: bool = False,
    message_id: int | None = None,
) -> None:
    """A new message, unless `message_id` names one to take over.

    One that the subject had is told that it has moved, unless it was being closed.
    """
    if old := await find(scope, kind, subject):
        await scope.tx.delete(notices, notices.c.id == old.id)
        if old.message_id:
            moved = old._replace(subject=f"~{old.id}", final=True, due_at=scope.now)
            moved = moved if old.final else moved._replace(kind="moved")
            await scope.tx.insert_all(notices, [moved._asdict()])
            _due(scope, scope.now)
    key = {"server_id": scope.server.id, "kind": kind, "subject": str(subject)}
    shown = {"channel_id": channel_id, "message_id": message_id, "language": language, "data": DATA.stamp(data or {})}
    await scope.tx.insert_all(notices, [key | shown | {"final": final, "due_at": _due(scope, scope.now + delay_ms)}])


async def post_once(scope: Scope, kind: str, channel_id: int, data: Json) -> None:
    """A message that will not change, such as an announcement."""
    await post(scope, kind, secrets.token_hex(8), channel_id, data=data, final=True)


async def touch(scope: Scope, kind: str, subject: Subject, delay_ms: int = 0) -> bool:
    """What it shows has changed. Changes within `delay_ms` share one edit. False if there is no such notice."""
    due_at = _due(scope, scope.now + delay_ms)
    soonest = case((notices.c.due_at < due_at, notices.c.due_at), else_=due_at)
    changed = {"version": notices.c.version + 1, "due_at": soonest}
    return bool(await scope.tx.update(notices, *_named(scope, kind, subject), **changed))


async def close(scope: Scope, kind: str, subject: Subject, data: Json | None = None) -> None:
    """It is drawn once more, with `data` if any, and then forgotten."""
    last: Json = {"final": True} if data is None else {"final": True, "data": DATA.stamp(data)}
    if await scope.tx.update(notices, *_named(scope, kind, subject), **last):
        await touch(scope, kind, subject)


async def forget(scope: Scope, kind: str, subject: Subject) -> None:
    """Its message is left as it is."""
    await scope.tx.delete(notices, *_named(scope, kind, subject))


async def give_up_message(scope: Scope, channel_id: int, message_id: int) -> None:
    """Something else takes it over, so whichever notice had it is forgotten."""
    here = notices.c.server_id == scope.server.id, notices.c.channel_id == channel_id
    await scope.tx.delete(notices, *here, notices.c.message_id == message_id)


async def is_kept(game: Game, notice: NoticeRow) -> bool:
    async with game.database.read() as tx:
        return bool(await tx.count(notices, notices.c.id == notice.id))


async def find(scope: Scope, kind: str, subject: Subject) -> NoticeRow | None:
    return await scope.tx.first(NoticeRow, select(notices).where(*_named(scope, kind, subject)))


def data_of(notice: NoticeRow) -> Json:
    return DATA.upgrade(notice.data)


async def shown(game: Game, notice: NoticeRow, message_id: int) -> None:
    """Its message holds that version."""
    this, unchanged = notices.c.id == notice.id, notices.c.version == notice.version
    async with game.scope(notice.server_id, write=True) as scope:
        await notice_trouble.clear(scope, notice)
        if not (notice.final and await scope.tx.delete(notices, this, unchanged)):
            due_at = case((unchanged, None), else_=notices.c.due_at)
            await scope.tx.update(notices, this, message_id=message_id, tries=0, due_at=due_at)


async def repost(game: Game, notice: NoticeRow) -> None:
    """Its message is gone. The new one has a new id, and so a nonce of its own."""
    async with game.scope(notice.server_id, write=True) as scope:
        if row := await scope.tx.first(NoticeRow, notices.delete().filter_by(id=notice.id).returning(notices)):
            fresh = row._replace(message_id=None, due_at=_due(scope, scope.now))._asdict()
            del fresh["id"]
            await scope.tx.insert_all(notices, [] if row.final else [fresh])


async def failed(game: Game, notice: NoticeRow, reason: notice_trouble.Reason | None = None) -> None:
    """It is tried again, twice as late each time. One that will not change again is given up in the end."""
    async with game.scope(notice.server_id, write=True) as scope:
        if reason:
            await notice_trouble.note(scope, notice, reason)
        if notice.final and notice.tries + 1 >= MAX_TRIES:
            await scope.tx.delete(notices, notices.c.id == notice.id)
        else:
            due_at = _due(scope, scope.now + (FIRST_RETRY_MS << min(notice.tries, MAX_TRIES)))
            await scope.tx.update(notices, notices.c.id == notice.id, tries=notice.tries + 1, due_at=due_at)


async def drop(game: Game, notice: NoticeRow) -> None:
    async with game.database.write(notice.server_id) as tx:
        await tx.delete(notices, notices.c.id == notice.id)


def _named(scope: Scope, kind: str, subject: Subject) -> tuple[ColumnElement[bool], ...]:
    return notices.c.server_id == scope.server.id, notices.c.kind == kind, notices.c.subject == str(subject)


def _due(scope: Scope, due_at: int) -> int:
    scope.tx.on_commit.append(lambda: scope.game.next_notice.bring_forward(due_at))
    return due_at
