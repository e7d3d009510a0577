"""What creatures have sold for."""

from typing import NamedTuple

from sqlalchemy import select

from engine.combat.stats import Rolls
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.market.listings import rolls_of
from engine.storage.tables.market import PastListingRow, listings, past_listings

GUIDE_SALES = 3
"""How many a seller or a buyer is shown."""
RECENT_SALES = 10


class PastListing(NamedTuple):
    species: str
    """An id, which the pack may have dropped since."""
    level: int
    rolls: Rolls
    radiant: bool
    price: int
    fee: int
    sold: bool
    closed_at: int

    @classmethod
    def of(cls, row: PastListingRow) -> "PastListing":
        return cls(row.species, row.level, rolls_of(row), row.radiant, row.price, row.fee, row.sold, row.closed_at)


class Prices(NamedTuple):
    species: str
    sales: list[PastListing]


async def latest(scope: Scope, species: str, limit: int = GUIDE_SALES) -> list[PastListing]:
    """Newest first. Of any species if none is named. A reversed sale is no guide."""
    sold = select(past_listings).filter_by(server_id=scope.server.id, sold=True, returned_lots="")
    sold = sold.filter_by(species=species) if species else sold
    newest = sold.order_by(past_listings.c.closed_at.desc(), past_listings.c.id.desc())
    return [PastListing.of(row) for row in await scope.tx.all(PastListingRow, newest.limit(limit))]


async def prices(game: Game, who: Who, species: str = "") -> Prices:
    async with game.scope(who.server_id) as scope:
        return Prices(species, await latest(scope, species, RECENT_SALES))


async def exported(scope: PlayerScope) -> dict[str, object]:
    """Without the other party."""
    goods, past, me = ("id", "creature_id", "species", "level", "price"), past_listings.c, scope.player.id
    ended = ("closed_at", "returned_lots", "returned_coins")
    queries = {
        "listings": select(*listings.c[(*goods, "fee", "expires_at")]).filter_by(seller_id=me).order_by(listings.c.id),
        "past_listings": select(*past[(*goods, "fee", "sold", *ended)]).filter_by(seller_id=me).order_by(past.id),
        "purchases": select(*past[(*goods, *ended)]).filter_by(buyer_id=me).order_by(past.id),
    }
    return {name: await scope.tx.mappings(query) for name, query in queries.items()}
