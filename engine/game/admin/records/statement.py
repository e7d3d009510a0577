"""A member's ledger, with the other party of each deal."""

import re
from typing import NamedTuple

from sqlalchemy import select

from engine.game.admin.records import deals
from engine.game.admin.records.deals import DealId
from engine.game.admin.records.parties import Party, scope_of
from engine.game.core.context import Game, Who
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.storage.tables.players import LedgerRow, ledger

_KEY_OF_A_DEAL = re.compile(r"(?:reversal:)?(trade|sale|market):(\d+):(?!fee)")


class Line(NamedTuple):
    row: LedgerRow
    is_deal: bool
    other: Party | None


async def read(game: Game, member: Who, page: int = 1) -> Page[Line]:
    async with game.scope(member.server_id) as scope:
        player_id = (await scope_of(scope, member)).player.id
        own, newest = ledger.c.player_id == player_id, ledger.c.id.desc()
        page, skipped = locate(page, total := await scope.tx.count(ledger, own))
        # The sum keeps PostgreSQL from walking everybody's rows in the order of their ids.
        ids = select(ledger.c.id).where(own).order_by((ledger.c.id + 0).desc()).limit(PAGE_SIZE).offset(skipped)
        rows = await scope.tx.all(LedgerRow, select(ledger).where(ledger.c.id.in_(ids)).order_by(newest))
        dealt = {row.id: _deal_id(found) for row in rows if (found := _KEY_OF_A_DEAL.match(row.key))}
        others = {each.id: each.seen_by(player_id)[1].party for each in await deals.read(scope, [*dealt.values()])}
        named = {row_id: others.get(deal_id) for row_id, deal_id in dealt.items()}
        return Page([Line(row, row.id in named, named.get(row.id)) for row in rows], page, total)


def _deal_id(key: re.Match[str]) -> DealId:
    return DealId(deals.TRADE if key[1] == "trade" else deals.SALE, int(key[2]))
