"""Listing a creature, taking it back, and learning what became of it."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select

from engine.content.rules.model import MarketRules
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import MENU_SIZE, Page, locate
from engine.game.core.visits import record_visit
from engine.game.creatures import ownership as owning
from engine.game.creatures.collection import page_where
from engine.game.creatures.ownership import Creature
from engine.game.economy.giving import require_may_give
from engine.game.economy.releasing import is_fielded
from engine.game.economy.worth import creature_worth
from engine.game.market import sales
from engine.game.market.listings import Listing, require_may_deal, still_listed, watch_expiry, why_closed
from engine.game.market.sales import PastListing
from engine.storage.tables.creatures import creatures, lineups
from engine.storage.tables.market import ListingRow, PastListingRow, listings, past_listings
from engine.storage.tables.opponents import ladder_teams

HOUR_MS = 3_600_000
PAGE_SIZE = 5
LATELY = 5


@dataclass(frozen=True, slots=True)
class Quote:
    creature: Creature
    price: int
    fee: int
    expires_at: int
    fielded: bool
    """It is in the team, a line-up or a ladder's defence, and would leave them."""
    sales: list[PastListing]
    worth: int


class News(NamedTuple):
    """What has happened to a seller's listings since they last looked at them."""

    sold: int
    earned: int
    expired: int


@dataclass(frozen=True, slots=True)
class Stall:
    listings: Page[Listing]
    limit: int
    coins: int
    news: News
    lately: list[PastListing]
    closed: str | None


def fee_on(price: int, rules: MarketRules) -> int:
    """Rounded up, but never the whole price."""
    return min(price - 1, -(-price * rules.fee_percent // 100))


async def quote(game: Game, who: Who, query: str, price: int = 1) -> Quote:
    async with game.player_scope(who) as scope:
        return await _quote(scope, query, price)


async def sell(game: Game, who: Who, number: int, price: int, fee: int) -> Listing:
    """`fee` is the one that was quoted: nobody is charged another."""
    async with game.player_scope(who, write=True) as scope:
        terms = await _quote(scope, f"#{number}", price)
        if terms.fee != fee:
            raise Refusal("fee_changed")
        creature, rolls = terms.creature, terms.creature.rolls
        row = await scope.tx.insert(
            ListingRow,
            listings,
            server_id=scope.server.id,
            seller_id=scope.player.id,
            creature_id=creature.id,
            species=creature.species.id,
            level=creature.level,
            ivs=" ".join(map(str, rolls.ivs)),
            iv_total=sum(rolls.ivs),
            quality=rolls.quality,
            nature=rolls.nature,
            radiant=creature.radiant,
            price=price,
            fee=fee,
            expires_at=terms.expires_at,
        )
        for table in (lineups, ladder_teams):
            await scope.tx.delete(table, table.c.player_id == scope.player.id, table.c.creature_id == creature.id)
        await owning.refill_empty_team(scope)
        await watch_expiry(scope)
        await record_visit(scope, "market")
        return Listing.of(row, scope.pack)


async def take_back(game: Game, who: Who, listing_id: int) -> Creature:
    """Free, and allowed while the market is closed."""
    async with game.player_scope(who, write=True) as scope:
        row = await still_listed(scope, listing_id)
        if row.seller_id != scope.player.id:
            raise Refusal("not_your_listing")
        await scope.tx.delete(listings, listings.c.id == row.id)
        return (await owning.creatures_by_id(scope, [row.creature_id]))[0]


async def stall(game: Game, who: Who, page: int = 1) -> Stall:
    """The member's own listings. Its news is told this once."""
    async with game.player_scope(who, write=True) as scope:
        own, past = listings.c.seller_id == scope.player.id, past_listings.c
        page, skipped = locate(page, total := await scope.tx.count(listings, own), PAGE_SIZE)
        newest = select(listings).where(own).order_by(listings.c.id.desc()).limit(PAGE_SIZE).offset(skipped)
        shown = [Listing.of(row, scope.pack) for row in await scope.tx.all(ListingRow, newest)]
        ended = select(past_listings).filter_by(seller_id=scope.player.id).order_by(past.closed_at.desc(), past.id)
        lately = [PastListing.of(row) for row in await scope.tx.all(PastListingRow, ended.limit(LATELY))]
        unseen = await news(scope)
        await scope.tx.update(past_listings, *_unseen(scope), seen=True)
        limit, closed = scope.rules.market.listings, why_closed(scope.rules)
        return Stall(Page(shown, page, total, PAGE_SIZE), limit, scope.player.coins, unseen, lately, closed)


async def news(scope: PlayerScope) -> News:
    past = past_listings.c
    parts = (
        case((past.sold, 1), else_=0),
        case((past.sold, past.price - past.fee), else_=0),
        case((past.sold, 0), else_=1),
    )
    sums = (func.coalesce(func.sum(part), 0).label(name) for part, name in zip(parts, News._fields, strict=True))
    (found,) = await scope.tx.all(News, select(*sums).where(*_unseen(scope)))
    return News(*map(int, found))  # PostgreSQL sums to a decimal


async def sellable(game: Game, who: Who, page: int) -> Page[Creature]:
    """Newest first."""
    async with game.player_scope(who) as scope:
        require_may_give(scope)
        where = (creatures.c.player_id == scope.player.id, ~creatures.c.favourite, ~owning.LISTED)
        return await page_where(scope, where, creatures.c.number.desc(), page, MENU_SIZE)


async def suggest(game: Game, who: Who, query: str) -> list[Creature]:
    """For autocomplete: those that could be listed."""
    async with game.player_scope(who) as scope:
        if query.strip("# "):
            return await owning.search(scope, query, ~creatures.c.favourite)
        return await owning.owned(scope, ~creatures.c.favourite, limit=25)


def _unseen(scope: PlayerScope) -> tuple[ColumnElement[bool], ...]:
    return past_listings.c.seller_id == scope.player.id, ~past_listings.c.seen


async def _quote(scope: PlayerScope, query: str, price: int) -> Quote:
    rules = scope.rules.market
    await require_may_deal(scope)
    if not 1 <= price <= rules.max_price:
        raise Refusal("bad_price", limit=rules.max_price)
    creature = await owning.find(scope, query, exact=True)
    await scope.require_not_fighting()
    if creature.favourite:
        raise Refusal("favourite", name=creature.name)
    if len(await owning.owned(scope, limit=2)) < 2:
        raise Refusal("last_creature")
    if await scope.tx.count(listings, listings.c.seller_id == scope.player.id) >= rules.listings:
        raise Refusal("too_many_listings", limit=rules.listings)
    guide = await sales.latest(scope, creature.species.id)
    ends, worth = scope.now + rules.listing_hours * HOUR_MS, creature_worth(scope, creature.species.id, creature)
    return Quote(creature, price, fee_on(price, rules), ends, await is_fielded(scope, creature), guide, worth)
