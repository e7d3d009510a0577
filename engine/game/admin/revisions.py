"""Changing a server's rules. Every change is a new revision, and none is ever edited."""

import contextlib
from collections.abc import Collection, Iterator, Mapping

from engine.content.rules.files import RuleFileError
from engine.content.rules.keys import Parameter, RuleError, changed, differences, with_entries
from engine.content.rules.model import Rules
from engine.content.rules.stored import StoredRules, pack_rules, unpack_rules
from engine.game.admin.audit import administering, record
from engine.game.admin.revision_log import Links, Revision, RevisionLog
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.core.servers import DEFAULT_RULES, RevisionRow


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
    async with administering(game, admin.server_id) as scope:
        row, links = await _log(scope).back()
        return await _store(scope, admin, "undo", _stored(row), links)


async def redo(game: Game, admin: Who) -> Revision:
    async with administering(game, admin.server_id) as scope:
        row, links = await _log(scope).forward()
        return await _store(scope, admin, "redo", _stored(row), links)


async def history(game: Game, server_id: int, page: int = 1) -> Page[Revision]:
    total = (await game.server(server_id)).revision
    page, skipped = locate(page, total)
    return Page(await read(game, server_id, range(total - skipped, 0, -1)[:PAGE_SIZE]), page, total)


async def read(game: Game, server_id: int, numbers: Collection[int]) -> list[Revision]:
    """Those that exist, newest first."""
    async with game.scope(server_id) as scope:
        rows = await _log(scope).rows([each for number in numbers for each in (number, number - 1)])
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
    return await _store(scope, admin, action, stored, Links(scope.server.revision))


def _log(scope: Scope) -> RevisionLog:
    return RevisionLog(scope, scope.server.revision)


def _stored(row: RevisionRow | None) -> StoredRules:
    return unpack_rules(row.rules) if row else StoredRules(DEFAULT_RULES)


async def _store(scope: Scope, admin: Who, action: str, stored: StoredRules, links: Links) -> Revision:
    """Any revision mends one that could not be read."""
    if not (changes := differences(scope.rules, stored.rules)) and not scope.server.unread_rules:
        raise Refusal("rules_unchanged")
    number = await _log(scope).append(admin, action, pack_rules(stored.rules, stored.chosen), links)
    await record(scope, admin, "rules", revision=number, keys=", ".join(changes))
    return Revision(number, admin.name, scope.now, action, changes)
