"""Buying a listed creature. Everything is checked again in the transaction that pays."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.visits import record_visit
from engine.game.creatures import ownership as owning
from engine.game.creatures.ownership import Creature
from engine.game.economy import giving, wallet
from engine.game.market import sales
from engine.game.market.listings import Listing, record_of, require_may_deal, still_listed
from engine.game.market.sales import PastListing
from engine.storage.tables.market import ListingRow, listings, past_listings


@dataclass(frozen=True, slots=True)
class Deal:
    listing: Listing
    seller: str
    coins: int
    banned: bool
    """Its species may not fight on this server."""
    sales: list[PastListing]


@dataclass(frozen=True, slots=True)
class Purchase:
    creature: Creature
    price: int
    coins: int


async def consider(game: Game, who: Who, listing_id: int) -> Deal:
    """Also for one who cannot afford it yet."""
    async with game.player_scope(who) as scope:
        row, seller = await _buyable(scope, listing_id)
        banned, guide = row.species in scope.rules.battle.banned_species, await sales.latest(scope, row.species)
        return Deal(Listing.of(row, scope.pack), seller.player.name, scope.player.coins, banned, guide)


async def buy(game: Game, who: Who, listing_id: int) -> Purchase:
    async with game.player_scope(who, write=True) as scope:
        row, seller = await _buyable(scope, listing_id)
        await scope.tx.delete(listings, listings.c.id == row.id)
        if not await scope.tx.insert_new(past_listings, **record_of(row, scope.now, scope.player.id)):
            raise Refusal("listing_sold")
        await giving.pass_coins(scope, seller, row.price, f"market:{row.id}", "market_buy", "market_sale")
        if row.fee:
            await wallet.move_coins(seller, -row.fee, "market_fee", f"market:{row.id}:fee")
        creature = await giving.pass_creature(seller, scope, row.creature_id)
        assert creature, "nothing can take a listed creature from its seller"
        await record_visit(scope, "market")
        return Purchase(creature, row.price, scope.player.coins)


async def _buyable(scope: PlayerScope, listing_id: int) -> tuple[ListingRow, PlayerScope]:
    if await scope.tx.value(select(past_listings.c.id).filter_by(id=listing_id, buyer_id=scope.player.id)):
        raise Refusal("already_bought")
    await require_may_deal(scope)
    row = await still_listed(scope, listing_id)
    if row.expires_at <= scope.now:  # its alarm has yet to ring
        raise Refusal("listing_expired")
    if row.seller_id == scope.player.id:
        raise Refusal("own_listing")
    await owning.require_room(scope)
    return row, await scope.for_player_id(row.seller_id)
