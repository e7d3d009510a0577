"""Changing what a duel format overrides. As with a server's rules, every change is a new revision."""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection

from engine.content.rules.overrides import Overrides, changes_made, checked
from engine.content.rules.stored import pack_changes, unpack_changes, unpack_told
from engine.game.admin.audit import administering, record
from engine.game.admin.revision_log import Links, Revision, RevisionLog
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.context import Game, Scope, Who
from engine.game.core.duel_formats import DuelFormat, find_format
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.game.core.servers import RevisionRow, Server

HISTORY_PAGE = 5


def edition(server: Server, duel_format: DuelFormat) -> int:
    """Rises whenever the format's rules may have changed. A button holds it, and acts only on what it showed."""
    return server.revision + duel_format.stored.revision


@contextlib.asynccontextmanager
async def editing(game: Game, admin: Who, key: str, after: int | None) -> AsyncIterator[tuple[Scope, DuelFormat]]:
    """`after` is the edition that the admin was looking at, where that matters."""
    async with administering(game, admin.server_id) as scope:
        duel_format = await find_format(scope, key)
        if after not in (None, edition(scope.server, duel_format)):
            raise Refusal("format_moved_on")
        yield scope, duel_format


async def change(
    game: Game, admin: Who, key: str, action: str, new: Callable[[DuelFormat], Overrides], *, after: int | None = None
) -> Revision:
    """`new` gives all the overrides that the format is to have, from the format as it then stands."""
    async with editing(game, admin, key, after) as (scope, duel_format):
        with refusing_bad_rules():
            return await revise(scope, admin, duel_format, action, new(duel_format))


async def undo(game: Game, admin: Who, key: str, *, after: int | None = None) -> Revision:
    async with editing(game, admin, key, after) as (scope, duel_format):
        row, links = await _log(scope, duel_format).back()
        return await store(scope, admin, duel_format, "undo", _overrides(row), links)


async def redo(game: Game, admin: Who, key: str, *, after: int | None = None) -> Revision:
    async with editing(game, admin, key, after) as (scope, duel_format):
        row, links = await _log(scope, duel_format).forward()
        return await store(scope, admin, duel_format, "redo", _overrides(row), links)


async def links(game: Game, server_id: int, duel_format: DuelFormat) -> Links:
    async with game.scope(server_id) as scope:
        return await _log(scope, duel_format).links()


async def history(game: Game, server_id: int, duel_format: DuelFormat, page: int = 1) -> Page[Revision]:
    total = duel_format.stored.revision
    page, skipped = locate(page, total, HISTORY_PAGE)
    found = await read(game, server_id, duel_format, range(total - skipped, 0, -1)[:HISTORY_PAGE])
    return Page(found, page, total, HISTORY_PAGE)


async def read(game: Game, server_id: int, duel_format: DuelFormat, numbers: Collection[int]) -> list[Revision]:
    async with game.scope(server_id) as scope:
        rows = await _log(scope, duel_format).rows(numbers)
    return [Revision(row.number, row.author_name, row.made_at, row.action, unpack_told(row.rules)) for row in rows]


def allowed(game: Game, server: Server, duel_format: DuelFormat, overrides: Overrides) -> Overrides:
    """These overrides as they would be stored, or a Refusal."""
    with refusing_bad_rules():
        return checked(server.rules, duel_format.key, duel_format.stored.overrides, overrides, game.pack)


async def revise(scope: Scope, admin: Who, duel_format: DuelFormat, action: str, overrides: Overrides) -> Revision:
    overrides = allowed(scope.game, scope.server, duel_format, overrides)
    if overrides == duel_format.stored.overrides and not duel_format.stored.unread:
        raise Refusal("rules_unchanged")
    return await store(scope, admin, duel_format, action, overrides, Links(duel_format.stored.revision))


async def store(
    scope: Scope, admin: Who, duel_format: DuelFormat, action: str, overrides: Overrides, links: Links
) -> Revision:
    """The values before and after are kept too, because those that came from the server may change later."""
    key = duel_format.key
    changes = changes_made(scope.rules, key, duel_format.stored.overrides, overrides, scope.pack)
    if action == "create":
        changes = {name: (old, new) for name, (old, new) in changes.items() if old != new}
    number = await _log(scope, duel_format).append(admin, action, pack_changes(overrides) | {"told": changes}, links)
    await record(scope, admin, f"format.{action}", format=key, name=duel_format.name, number=number, told=changes)
    return Revision(number, admin.name, scope.now, action, changes)


def _log(scope: Scope, duel_format: DuelFormat) -> RevisionLog:
    return RevisionLog(scope, duel_format.stored.revision, duel_format.key)


def _overrides(row: RevisionRow | None) -> Overrides:
    return unpack_changes(row.rules)[0] if row else {}
