"""Changing a server's rules. Every change is a new revision, and none is ever edited."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.content.rules.files import RuleFileError
from engine.content.rules.keys import Parameter, RuleError, changed, differences, with_entries
from engine.content.rules.model import Rules
from engine.content.rules.stored import StoredRules, pack_rules, unpack_rules
from engine.game.admin.audit import administering, record
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.core.servers import DEFAULT_RULES, RevisionRow, read_revisions
from engine.storage.tables import proposals, revisions


@dataclass(frozen=True, slots=True)
class Revision:
    number: int
    author: str
    made_at: int
    action: str
    changes: dict[str, tuple[Any, Any]]


@contextlib.contextmanager
def refusing_bad_rules() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        place = {"place": error.place} if isinstance(error, RuleFileError) else {}
        raise Refusal(f"rule.{error.reason}", **error.values | place) from None


async def set_values(game: Game, admin: Who, changes: Mapping[str, str], *, after: int | None = None) -> Revision:
    """`after` is the revision that the admin was looking at, where that matters."""
    async with administering(game, admin.server_id) as scope:
        require_current(scope, after)
        with refusing_bad_rules():
            return await revise(scope, admin, "set", changed(scope.rules, changes, game.pack))


async def set_entries(game: Game, admin: Who, parameter: Parameter, typed: str, *, listed: bool) -> Revision:
    """Puts names on a list, or takes them off it."""
    async with administering(game, admin.server_id) as scope:
        with refusing_bad_rules():
            rules = with_entries(scope.rules, parameter, typed, game.pack, listed=listed)
        return await revise(scope, admin, "set", rules)


async def replace(game: Game, admin: Who, rules: Rules, action: str, *, after: int | None = None) -> Revision:
    async with administering(game, admin.server_id) as scope:
        require_current(scope, after)
        return await revise(scope, admin, action, rules)


async def undo(game: Game, admin: Who) -> Revision:
    """Undoing again goes further back, rather than undoing the undo."""
    async with administering(game, admin.server_id) as scope:
        latest = await _row(scope, scope.server.revision)
        if not latest or latest.undo_to is None:
            raise Refusal("nothing_to_undo")
        earlier = await _row(scope, latest.undo_to)
        undo_to = earlier.undo_to if earlier else None
        return await _store(scope, admin, "undo", _stored(earlier), undo_to=undo_to, redo_to=latest.number)


async def redo(game: Game, admin: Who) -> Revision:
    """Takes back undos, the latest first, until some other change is made."""
    async with administering(game, admin.server_id) as scope:
        latest = await _row(scope, scope.server.revision)
        if not latest or not latest.redo_to or not (undone := await _row(scope, latest.redo_to)):
            raise Refusal("nothing_to_redo")
        return await _store(scope, admin, "redo", _stored(undone), undo_to=latest.number, redo_to=undone.redo_to)


async def history(game: Game, server_id: int, page: int = 1) -> Page[Revision]:
    total = (await game.server(server_id)).revision
    page, skipped = locate(page, total)
    return Page(await read(game, server_id, range(total - skipped, 0, -1)[:PAGE_SIZE]), page, total)


async def read(game: Game, server_id: int, numbers: Collection[int]) -> list[Revision]:
    """Those that exist, newest first."""
    async with game.scope(server_id) as scope:
        wanted = [each for number in numbers for each in (number, number - 1) if 0 < each <= scope.server.revision]
        rows = await read_revisions(scope.tx, server_id, revisions.c.number.in_(wanted), limit=len(wanted))
    rules = {0: DEFAULT_RULES} | {row.number: unpack_rules(row.rules).rules for row in rows}
    return [
        Revision(
            row.number, row.author_name, row.made_at, row.action, differences(rules[row.number - 1], rules[row.number])
        )
        for row in rows
        if row.number in numbers
    ]


def require_current(scope: Scope, after: int | None) -> None:
    if after not in (None, scope.server.revision):
        raise Refusal("rules_moved_on")


async def revise(scope: Scope, admin: Who, action: str, rules: Rules) -> Revision:
    """Setting some keys leaves the others as chosen; any other action replaces them all."""
    untouched = scope.server.chosen_rules - differences(scope.rules, rules).keys()
    stored = StoredRules(rules, untouched if action == "set" else frozenset())
    return await _store(scope, admin, action, stored, undo_to=scope.server.revision)


async def _row(scope: Scope, number: int) -> RevisionRow | None:
    return next(iter(await read_revisions(scope.tx, scope.server.id, revisions.c.number == number, limit=1)), None)


def _stored(row: RevisionRow | None) -> StoredRules:
    return unpack_rules(row.rules) if row else StoredRules(DEFAULT_RULES)


async def _store(
    scope: Scope, admin: Who, action: str, stored: StoredRules, *, undo_to: int | None, redo_to: int | None = None
) -> Revision:
    """Any revision mends one that could not be read."""
    if not (changes := differences(scope.rules, stored.rules)) and not scope.server.unread_rules:
        raise Refusal("rules_unchanged")
    number = scope.server.revision + 1
    await scope.tx.insert_new(
        revisions,
        server_id=scope.server.id,
        number=number,
        author_id=admin.user_id,
        author_name=admin.name,
        made_at=scope.now,
        action=action,
        undo_to=undo_to,
        redo_to=redo_to,
        rules=pack_rules(stored.rules, stored.chosen),
    )
    await scope.tx.delete(proposals, proposals.c.server_id == scope.server.id)
    await record(scope, admin, "rules", revision=number, keys=", ".join(changes))
    return Revision(number, admin.name, scope.now, action, changes)
