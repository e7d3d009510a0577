"""Looking through what is for sale."""

from dataclasses import dataclass, field

from sqlalchemy import asc, desc, select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.game.creatures.filters import Filter
from engine.game.market import selling
from engine.game.market.listings import Listing, why_closed
from engine.storage.market_tables import ListingRow, listings
from engine.storage.tables import codex

PAGE_SIZE = 5
DEEPEST = 500
"""How far a search goes, so that its cost does not grow with the market."""
SORTS = {
    "newest": (desc, listings.c["id",]),
    "cheapest": (asc, listings.c["price", "id"]),
    "dearest": (desc, listings.c["price", "id"]),
    "level": (desc, listings.c["level", "id"]),
    "ivs": (desc, listings.c["iv_total", "id"]),
    "quality": (desc, listings.c["quality", "id"]),
}


@dataclass(frozen=True, slots=True)
class Search:
    sort: str = "newest"
    only: Filter = field(default_factory=Filter)
    min_price: int = 0
    max_price: int = 0
    """0 for any."""
    missing: bool = False
    """Only species that the member's codex lacks."""

    @property
    def narrows(self) -> bool:
        return self != Search(self.sort)

    @property
    def code(self) -> str:
        """For a button's id: short, and without a colon."""
        return f"{list(SORTS).index(self.sort)},{self.min_price:x},{self.max_price:x},{self.missing:d},{self.only.code}"

    @classmethod
    def from_code(cls, code: str) -> "Search":
        if not code:
            return cls()
        try:
            sort, least, most, missing, only = code.split(",")
            return cls(list(SORTS)[int(sort)], Filter.from_code(only), int(least, 16), int(most, 16), missing == "1")
        except (ValueError, IndexError):
            raise Refusal("stale") from None


@dataclass(frozen=True, slots=True)
class Shelf:
    search: Search
    listings: Page[Listing]
    more: bool
    """More listings fit than the pages hold."""
    player_id: int
    coins: int
    known: frozenset[str]
    """The species in the member's codex."""
    banned: tuple[str, ...]
    news: selling.News
    closed: str | None
    """Why nothing is shown, if the market is closed."""


async def browse(game: Game, who: Who, search: Search | None = None, page: int = 1) -> Shelf:
    search = search or Search()
    if 0 < search.max_price < search.min_price:
        raise Refusal("prices_crossed")
    async with game.player_scope(who) as scope:
        player, closed = scope.player, why_closed(scope.rules)
        known = frozenset(await scope.tx.column(select(codex.c.species).filter_by(player_id=player.id)))
        ids = [] if closed else await _fitting(scope, search, known)
        page, skipped = locate(page, total := min(len(ids), DEEPEST), PAGE_SIZE)
        shown = select(listings).where(listings.c.id.in_(ids[skipped : skipped + PAGE_SIZE]))
        rows = await scope.tx.all(ListingRow, shown)
        rows.sort(key=lambda row: ids.index(row.id))
        found = Page([Listing.of(row, scope.pack) for row in rows], page, total, PAGE_SIZE)
        banned, news = scope.rules.battle.banned_species, await selling.news(scope)
        return Shelf(search, found, len(ids) > total, player.id, player.coins, known, banned, news, closed)


async def _fitting(scope: PlayerScope, search: Search, known: frozenset[str]) -> list[int]:
    # Adding 0 keeps the planner off an index. It is to use that of species if one is named, or else that of the order.
    direction, columns = SORTS[search.sort]
    order = [direction(each + 0 if search.only.species else each) for each in columns]
    price = listings.c.price if "price" in columns and not search.only.species else listings.c.price + 0
    where = [listings.c.server_id == scope.server.id, *search.only.conditions(scope.pack, table=listings)]
    if search.min_price:
        where.append(price >= search.min_price)
    if search.max_price:
        where.append(price <= search.max_price)
    if search.missing:
        where.append(listings.c.species.not_in(known))
    ids = select(listings.c.id).where(*where, listings.c.expires_at + 0 > scope.now)
    return await scope.tx.column(ids.order_by(*order).limit(DEEPEST + 1))
