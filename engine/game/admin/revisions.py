"""Changing a server's rules. Every change is a new revision, and none is ever edited."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.content.rules.files import RuleFileError
from engine.content.rules.keys import RuleError, changed, differences
from engine.content.rules.model import Rules
from engine.content.rules.stored import StoredRules, pack_rules, unpack_rules
from engine.game.admin.audit import administering, record
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.core.servers import DEFAULT_RULES, read_revisions
from engine.storage.tables import revisions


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
    async with administering(game, admin) as scope:
        _require_current(scope, after)
        with refusing_bad_rules():
            rules = changed(scope.rules, changes, game.pack)
        untouched = scope.server.chosen_rules - differences(scope.rules, rules).keys()
        return await _revise(scope, admin, "set", rules, scope.server.revision, untouched)


async def replace(game: Game, admin: Who, rules: Rules, action: str, *, after: int | None = None) -> Revision:
    async with administering(game, admin) as scope:
        _require_current(scope, after)
        return await _revise(scope, admin, action, rules, scope.server.revision)


async def undo(game: Game, admin: Who) -> Revision:
    """Undoing again goes further back, rather than undoing the undo."""
    async with administering(game, admin) as scope:
        latest = await read_revisions(scope.tx, scope.server.id, limit=1)
        if not latest or latest[0].undo_to is None:
            raise Refusal("nothing_to_undo")
        earlier = await read_revisions(scope.tx, scope.server.id, revisions.c.number == latest[0].undo_to, limit=1)
        stored = unpack_rules(earlier[0].rules) if earlier else StoredRules(DEFAULT_RULES)
        return await _revise(scope, admin, "undo", stored.rules, earlier[0].undo_to if earlier else None, stored.chosen)


async def history(game: Game, server_id: int, page: int = 1) -> Page[Revision]:
    async with game.scope(server_id) as scope:
        total = scope.server.revision
        page, skipped = locate(page, total)
        rows = await read_revisions(scope.tx, server_id, revisions.c.number <= total - skipped, limit=PAGE_SIZE + 1)
    rules = [*(unpack_rules(row.rules).rules for row in rows), DEFAULT_RULES]
    listed = [
        Revision(row.number, row.author_name, row.made_at, row.action, differences(rules[index + 1], rules[index]))
        for index, row in enumerate(rows[:PAGE_SIZE])
    ]
    return Page(listed, page, total)


def _require_current(scope: Scope, after: int | None) -> None:
    if after not in (None, scope.server.revision):
        raise Refusal("rules_moved_on")


async def _revise(
    scope: Scope, admin: Who, action: str, rules: Rules, undo_to: int | None, chosen: frozenset[str] = frozenset()
) -> Revision:
    """Any revision mends one that could not be read."""
    if not (changes := differences(scope.rules, rules)) and not scope.server.unread_rules:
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
        rules=pack_rules(rules, chosen),
    )
    await record(scope, admin, "rules", revision=number, keys=", ".join(list(changes)[:3]))
    return Revision(number, admin.name, scope.now, action, changes)
