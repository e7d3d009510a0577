"""Rules that wait for an admin's press. A button holds 100 characters, so it names them by number."""

from typing import NamedTuple

from sqlalchemy import Text, cast, select

from engine.content.rules.model import Rules
from engine.content.rules.overrides import Overrides
from engine.content.rules.stored import pack_changes, pack_rules, unpack_changes, unpack_rules
from engine.game.admin import format_rules
from engine.game.admin.audit import administering
from engine.game.admin.revision_log import Revision
from engine.game.admin.revisions import require_current, revise
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.storage.tables.rules import proposals
from engine.versioning import Json

KEPT = 50
"""For each server. A new revision drops those that it outdates."""


class _Proposal(NamedTuple):
    action: str
    rules: str


async def propose(game: Game, admin: Who, action: str, rules: Rules) -> int:
    return await _keep(game, admin, "", action, pack_rules(rules))


async def propose_for_format(game: Game, admin: Who, key: str, action: str, overrides: Overrides) -> int:
    return await _keep(game, admin, key, action, pack_changes(overrides))


async def accept(game: Game, admin: Who, number: int, *, after: int) -> Revision:
    async with administering(game, admin.server_id) as scope:
        require_current(scope, after)
        row = await _kept(scope, "", number)
        return await revise(scope, admin, row.action, unpack_rules(row.rules).rules)


async def accept_for_format(game: Game, admin: Who, key: str, number: int, *, after: int) -> Revision:
    async with format_rules.editing(game, admin, key, after) as (scope, duel_format):
        row = await _kept(scope, key, number)
        return await format_rules.revise(scope, admin, duel_format, row.action, unpack_changes(row.rules)[0])


async def _keep(game: Game, admin: Who, key: str, action: str, rules: Json) -> int:
    async with game.scope(admin.server_id, write=True) as scope:
        row = {"server_id": admin.server_id, "format": key, "action": action, "rules": rules}
        number: int = await scope.tx.value(proposals.insert().values(row).returning(proposals.c.id))
        here = proposals.c.server_id == admin.server_id
        newest = select(proposals.c.id).where(here).order_by(proposals.c.id.desc()).limit(KEPT)
        await scope.tx.delete(proposals, here, proposals.c.id.not_in(newest))
        return number


async def _kept(scope: Scope, key: str, number: int) -> _Proposal:
    stored = select(proposals.c.action, cast(proposals.c.rules, Text))
    if not (row := await scope.tx.first(_Proposal, stored.filter_by(id=number, server_id=scope.server.id, format=key))):
        raise Refusal("stale")
    return row
