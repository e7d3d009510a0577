"""Changing the rules of a server, or of the format with a `key`. Every change is a revision, and none is edited."""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Text, cast, select

from engine.content.rules.keys import differences
from engine.content.rules.overrides import Changes, Overrides
from engine.content.rules.stored import pack_changes, unpack_changes, unpack_rules, unpack_told
from engine.game.admin.audit import administering, record
from engine.game.admin.layers import Layer, layer_of
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.game.core.servers import DEFAULT_RULES, RevisionRow, read_revisions
from engine.storage.tables.rules import format_revisions, proposals, revisions

HISTORY_PAGE = 5
PROPOSALS_KEPT = 50
"""For each server. A new revision drops those that it outdates."""


@dataclass(frozen=True, slots=True)
class Revision:
    number: int
    author: str
    made_at: int
    action: str
    changes: Changes


class Links(NamedTuple):
    """The revisions that an undo and a redo would bring back."""

    undo_to: int | None = None
    redo_to: int | None = None


class _Proposal(NamedTuple):
    action: str
    rules: str


@contextlib.asynccontextmanager
async def _editing(game: Game, admin: Who, key: str, after: int | None) -> AsyncIterator[tuple[Scope, Layer]]:
    """`after` is the edition that the admin was looking at, where that matters."""
    async with administering(game, admin.server_id) as scope:
        layer = layer_of(scope.server, game.pack, key)
        if after not in (None, layer.edition):
            raise Refusal("rules_moved_on")
        yield scope, layer


async def change(
    game: Game, admin: Who, key: str, action: str, edit: Callable[[Layer], Overrides], after: int | None = None
) -> Revision:
    async with _editing(game, admin, key, after) as (scope, layer):
        return await store(scope, admin, layer, action, allowed(layer, edit(layer)), Links(layer.revision))


async def set_values(game: Game, admin: Who, typed: Mapping[str, str], key: str = "") -> Revision:
    def edit(layer: Layer) -> Overrides:
        found = {layer.parameter(name): raw for name, raw in typed.items()}
        return {**layer.overrides, **{p.key: layer.setting(p, raw).get(p.key, ()) for p, raw in found.items()}}

    return await change(game, admin, key, "set", edit)


def allowed(layer: Layer, overrides: Overrides) -> Overrides:
    if not layer.alters(overrides := layer.checked(overrides)):
        raise Refusal("rules_unchanged")
    return overrides


async def step(game: Game, admin: Who, key: str, action: str, after: int | None = None) -> Revision:
    """An "undo" goes further back each time. A "redo" takes back undos, the latest first, until another change."""
    async with _editing(game, admin, key, after) as (scope, layer):
        latest = await _links(scope, layer)
        if (number := latest.undo_to if action == "undo" else latest.redo_to) is None:
            raise Refusal(f"nothing_to_{action}")
        row = next(iter(await _rows(scope, layer, [number])), None)
        then = Links(row.undo_to, row.redo_to) if row else Links()
        links = Links(then.undo_to, layer.revision) if action == "undo" else Links(layer.revision, then.redo_to)
        layer.require_entrants(overrides := unpack_changes(row.rules)[0] if row else {})
        return await store(scope, admin, layer, action, overrides, links)


async def propose(game: Game, admin: Who, key: str, action: str, overrides: Overrides) -> int:
    """Keeps a change until an admin accepts it. A button holds 100 characters, so it names the change by number."""
    async with game.scope(admin.server_id, write=True) as scope:
        row = {"server_id": admin.server_id, "format": key, "action": action, "rules": pack_changes(overrides)}
        number: int = await scope.tx.value(proposals.insert().values(row).returning(proposals.c.id))
        here = proposals.c.server_id == admin.server_id
        newest = select(proposals.c.id).where(here).order_by(proposals.c.id.desc()).limit(PROPOSALS_KEPT)
        await scope.tx.delete(proposals, here, proposals.c.id.not_in(newest))
        return number


async def accept(game: Game, admin: Who, key: str, number: int, after: int) -> Revision:
    async with _editing(game, admin, key, after) as (scope, layer):
        action, overrides = await proposed(scope, key, number)
        return await store(scope, admin, layer, action, allowed(layer, overrides), Links(layer.revision))


async def proposed(scope: Scope, key: str, number: int) -> tuple[str, Overrides]:
    """Its action and its overrides."""
    kept = select(proposals.c.action, cast(proposals.c.rules, Text))
    if not (row := await scope.tx.first(_Proposal, kept.filter_by(id=number, server_id=scope.server.id, format=key))):
        raise Refusal("stale")
    return row.action, unpack_changes(row.rules)[0]


async def store(scope: Scope, admin: Who, layer: Layer, action: str, overrides: Overrides, links: Links) -> Revision:
    """A format keeps its values before and after too, because those that came from the server may change later."""
    number = layer.revision + 1
    changes = {key: pair for key, pair in layer.changes(overrides).items() if action != "create" or pair[0] != pair[1]}
    owner = {"server_id": admin.server_id} | ({"format": layer.key} if layer.format else {})
    row = {"number": number, "author_id": admin.user_id, "author_name": admin.name, "made_at": scope.now}
    row |= {"action": action, "rules": pack_changes(overrides) | ({"told": changes} if layer.format else {})}
    await scope.tx.insert_new(format_revisions if layer.format else revisions, **owner, **row, **links._asdict())
    await scope.tx.delete(proposals, *(proposals.c[name] == value for name, value in owner.items()))
    if layer.format:
        await record(
            scope, admin, f"format.{action}", format=layer.key, name=layer.format.name, number=number, told=changes
        )
    else:
        await record(scope, admin, "rules", revision=number, keys=", ".join(changes))
    return Revision(number, admin.name, scope.now, action, changes)


async def links(game: Game, layer: Layer) -> Links:
    async with game.scope(layer.server.id) as scope:
        return await _links(scope, layer)


async def history(game: Game, layer: Layer, page: int = 1) -> Page[Revision]:
    page, skipped = locate(page, total := layer.revision, HISTORY_PAGE)
    found = await read(game, layer.server.id, range(total - skipped, 0, -1)[:HISTORY_PAGE], layer.key)
    return Page(found, page, total, HISTORY_PAGE)


async def read(game: Game, server_id: int, numbers: Collection[int], key: str = "") -> list[Revision]:
    """Those that exist, newest first."""
    async with game.scope(server_id) as scope:
        wanted = [each for number in numbers for each in (number, number - 1)]
        rows = await _rows(scope, layer_of(scope.server, game.pack, key), wanted)
    rules = {0: DEFAULT_RULES} | {row.number: unpack_rules(row.rules).rules for row in rows if not key}

    def changes(row: RevisionRow) -> Changes:
        return unpack_told(row.rules) if key else differences(rules[row.number - 1], rules[row.number])

    return [Revision(r.number, r.author_name, r.made_at, r.action, changes(r)) for r in rows if r.number in numbers]


async def _rows(scope: Scope, layer: Layer, numbers: Collection[int]) -> list[RevisionRow]:
    wanted = [number for number in numbers if 0 < number <= layer.revision]
    table = format_revisions if layer.format else revisions
    where = [table.c.number.in_(wanted), *([table.c.format == layer.key] if layer.format else [])]
    return await read_revisions(scope.tx, scope.server.id, *where, limit=len(wanted), table=table)


async def _links(scope: Scope, layer: Layer) -> Links:
    return next((Links(row.undo_to, row.redo_to) for row in await _rows(scope, layer, [layer.revision])), Links())
