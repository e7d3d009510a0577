"""Rules that wait for an admin's press. A button holds 100 characters, so it names them by number."""

from typing import NamedTuple

from sqlalchemy import Text, cast, select

from engine.content.rules.model import Rules
from engine.content.rules.stored import pack_rules, unpack_rules
from engine.game.admin.audit import administering
from engine.game.admin.revisions import Revision, require_current, revise
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.storage.tables import proposals

KEPT = 50
"""For each server. A new revision drops them all."""


class _Proposal(NamedTuple):
    action: str
    rules: str


async def propose(game: Game, admin: Who, action: str, rules: Rules) -> int:
    async with game.scope(admin.server_id, write=True) as scope:
        row = {"server_id": admin.server_id, "action": action, "rules": pack_rules(rules)}
        number: int = await scope.tx.value(proposals.insert().values(row).returning(proposals.c.id))
        here = proposals.c.server_id == admin.server_id
        newest = select(proposals.c.id).where(here).order_by(proposals.c.id.desc()).limit(KEPT)
        await scope.tx.delete(proposals, here, proposals.c.id.not_in(newest))
        return number


async def accept(game: Game, admin: Who, number: int, *, after: int) -> Revision:
    async with administering(game, admin.server_id) as scope:
        require_current(scope, after)
        stored = select(proposals.c.action, cast(proposals.c.rules, Text))
        if not (row := await scope.tx.first(_Proposal, stored.filter_by(id=number, server_id=admin.server_id))):
            raise Refusal("stale")
        return await revise(scope, admin, row.action, unpack_rules(row.rules).rules)
