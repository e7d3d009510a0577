"""Finished trades and sales, in one shape."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import CompoundSelect, func, literal, select, union_all

from engine.game.admin.records.parties import Party, parties
from engine.game.core.context import Scope
from engine.game.core.paging import Page, locate
from engine.game.economy.trading import Lot, Offer
from engine.game.economy.worth import creature_worth, is_lopsided
from engine.game.market.listings import rolls_of
from engine.storage.tables.market import PastListingRow, past_listings
from engine.storage.tables.trades import TradeRow, trades

TRADE, SALE = "trade", "sale"
TABLES = {TRADE: trades, SALE: past_listings}
PAGE_SIZE = 3
"""More would not fit one message, beside the controls of a record."""


class DealId(NamedTuple):
    kind: str
    id: int


class Side(NamedTuple):
    """What one of the two gave."""

    party: Party | None
    lots: Sequence[Lot]
    coins: int
    worth: int


class Deal(NamedTuple):
    id: DealId
    at: int
    sides: tuple[Side, Side]
    one_sided: bool
    returned_lots: frozenset[int]
    returned_coins: int
    fee: int = 0
    channel_id: int | None = None

    @property
    def net_coins(self) -> int:
        """What the first side paid the second; negative for the other way."""
        return self.sides[0].coins - self.sides[1].coins

    @property
    def touched(self) -> bool:
        return bool(self.returned_lots or self.returned_coins)

    @property
    def undone(self) -> bool:
        """Nothing is left to go back to anybody who still has an account."""
        owed = (lot.id for side in self.sides if side.party for lot in side.lots)
        paid = self.returned_coins == abs(self.net_coins) or not self.sides[self.net_coins < 0].party
        return self.touched and paid and self.returned_lots.issuperset(owed)

    def seen_by(self, player_id: int) -> tuple[Side, Side]:
        """Their side, then the other."""
        first, second = self.sides
        return (first, second) if first.party and first.party.id == player_id else (second, first)


def gave_far_more(scope: Scope, gave: int, got: int) -> bool:
    """Less than half a daily reward is small change."""
    return is_lopsided(gave, got) and 2 * gave >= scope.rules.rewards.daily_coins


def still_given(scope: Scope, deal: Deal, side: Side) -> int:
    """The worth of what that side gave, less what a reversal has returned."""
    repaid = deal.returned_coins if side is deal.sides[deal.net_coins < 0] else 0
    kept = [lot for lot in side.lots if lot.id not in deal.returned_lots]
    return _side(scope, side.party, kept, side.coins - repaid).worth


async def page_of(scope: Scope, player_id: int, page: int) -> Page[Deal]:
    total = await scope.tx.value(select(func.count()).select_from(_ids_of(player_id).subquery()))
    page, skipped = locate(page, total, PAGE_SIZE)
    return Page(await latest(scope, player_id, PAGE_SIZE, skipped), page, total, PAGE_SIZE)


async def latest(scope: Scope, player_id: int, limit: int, skipped: int = 0) -> list[Deal]:
    theirs = _ids_of(player_id).subquery()
    newest = select(theirs.c.kind, theirs.c.id).order_by(theirs.c.at.desc(), theirs.c.kind, theirs.c.id.desc())
    return await read(scope, await scope.tx.all(DealId, newest.limit(limit).offset(skipped)))


async def read(scope: Scope, ids: Sequence[DealId]) -> list[Deal]:
    """In that order, but for any that is no finished deal of this server."""
    traded, sold = (
        select(table).where(table.c.id.in_([each.id for each in ids if each.kind == kind]))
        for kind, table in TABLES.items()
    )
    here = scope.server.id
    swaps = [row for row in await scope.tx.all(TradeRow, traded) if row.server_id == here and row.done_at]
    sales = [row for row in await scope.tx.all(PastListingRow, sold) if row.server_id == here and row.sold]
    pairs = [(row.first_id, row.second_id) for row in swaps] + [(row.seller_id, row.buyer_id) for row in sales]
    named = await parties(scope, (each for pair in pairs for each in pair))
    made = [_trade(scope, row, named) for row in swaps] + [_sale(scope, row, named) for row in sales]
    found = {each.id: each for each in made}
    return [found[each] for each in ids if each in found]


def _ids_of(player_id: int) -> CompoundSelect[tuple[str, int, int]]:
    swaps = select(literal(TRADE).label("kind"), trades.c.id, trades.c.done_at.label("at"))
    sales = select(literal(SALE), past_listings.c.id, past_listings.c.closed_at)
    return union_all(
        *(swaps.where(side == player_id, trades.c.done_at + 0 > 0) for side in trades.c["first_id", "second_id"]),
        *(sales.where(side == player_id, past_listings.c.sold) for side in past_listings.c["seller_id", "buyer_id"]),
    )


def _trade(scope: Scope, row: TradeRow, named: dict[int | None, Party]) -> Deal:
    first, second = (
        _side(scope, named.get(player_id), offer.lots, offer.coins)
        for player_id, offer in zip((row.first_id, row.second_id), map(Offer.model_validate, row.offers), strict=True)
    )
    return _deal(scope, DealId(TRADE, row.id), row.done_at or 0, (first, second), row)._replace(
        channel_id=row.channel_id
    )


def _sale(scope: Scope, row: PastListingRow, named: dict[int | None, Party]) -> Deal:
    lot = Lot(
        id=row.creature_id, number=0, species=row.species, level=row.level, rolls=rolls_of(row), radiant=row.radiant
    )
    sides = _side(scope, named.get(row.seller_id), [lot], 0), _side(scope, named.get(row.buyer_id), [], row.price)
    return _deal(scope, DealId(SALE, row.id), row.closed_at, sides, row)._replace(fee=row.fee)


def _side(scope: Scope, party: Party | None, lots: Sequence[Lot], coins: int) -> Side:
    return Side(party, lots, coins, coins + sum(creature_worth(scope, lot.species, lot) for lot in lots))


def _deal(scope: Scope, deal_id: DealId, at: int, sides: tuple[Side, Side], row: TradeRow | PastListingRow) -> Deal:
    less, more = sorted(side.worth for side in sides)
    lots = frozenset(map(int, row.returned_lots.split()))
    return Deal(deal_id, at, sides, gave_far_more(scope, more, less), lots, row.returned_coins)
