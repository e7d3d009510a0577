"""The record of what admins have done."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from sqlalchemy import select

from engine.game.admin import rule_news
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Note
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.core.servers import Server, read_server
from engine.game.rankings import live_board
from engine.storage.tables.servers import AuditRow, audit


class Entry(NamedTuple):
    at: int
    actor: str
    target: str
    note: Note

    @property
    def is_deletion(self) -> bool:
        return self.note.key.startswith("audit.deleted.")


@contextlib.asynccontextmanager
async def administering(game: Game, server_id: int) -> AsyncIterator[Scope]:
    """A transaction after which the server's settings in memory are those just stored."""
    async with game.scope(server_id, write=True) as scope:
        yield scope
        await reload_server(scope)


async def reload_server(scope: Scope) -> None:
    """Call last in a transaction that changes the server's settings."""
    await live_board.refresh(scope)  # its season, bans, format or language may have changed
    if stored := await read_server(scope.tx, scope.server.id):
        server = stored.with_events(scope.pack)
        scope.tx.on_commit.append(lambda: scope.game.servers.update({server.id: server}))
        if _followed_by_cups(server) != _followed_by_cups(scope.server):
            await set_alarm(scope, scope.alarms.cups_follow_settings, "", scope.now)
        if server.events and (server.time_zone, server.revision) != (scope.server.time_zone, scope.server.revision):
            await set_alarm(scope, scope.alarms.events, "", scope.now)


def _followed_by_cups(server: Server) -> tuple[object, ...]:
    return server.time_zone, server.language, {key: each.name for key, each in server.formats.items()}


async def record(scope: Scope, admin: Who, action: str, target: Who | None = None, /, **detail: Any) -> None:
    people = {"actor_id": admin.user_id, "actor_name": admin.name, "target_id": target and target.user_id}
    row = {"server_id": scope.server.id, "at": scope.now, "action": action, "detail": detail}
    await scope.tx.insert_all(audit, [row | people | {"target_name": target.name if target else ""}])
    await rule_news.note_action(scope, action)


async def record_deletion(scope: Scope, what: str, object_id: int) -> None:
    """A setting was dropped with its channel or role, which no admin asked for."""
    await record_unasked(scope, f"deleted.{what}", id=object_id)


async def record_unasked(scope: Scope, action: str, /, **detail: Any) -> None:
    row = {"server_id": scope.server.id, "at": scope.now, "actor_name": "", "target_name": ""}
    await scope.tx.insert_all(audit, [row | {"action": action, "detail": detail}])


async def read_log(game: Game, server_id: int, page: int = 1) -> Page[Entry]:
    async with game.scope(server_id) as scope:
        total = await scope.tx.count(audit, audit.c.server_id == server_id)
        page, skipped = locate(page, total)
        newest = select(audit).filter_by(server_id=server_id).order_by(audit.c.id.desc())
        rows = await scope.tx.all(AuditRow, newest.limit(PAGE_SIZE).offset(skipped))
        entries = [
            Entry(row.at, row.actor_name, row.target_name, Note(f"audit.{row.action}", row.detail)) for row in rows
        ]
        return Page(entries, page, total)
