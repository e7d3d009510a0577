"""Looking through what is for sale."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.game.creatures.filters import Filter
from engine.game.market import selling
from engine.game.market.listings import Listing, why_closed
from engine.storage.market_tables import ListingRow, listings
from engine.storage.tables import codex

PAGE_SIZE = 5
_NEWEST, _OLDEST = listings.c.id.desc(), listings.c.id.asc()
SORTS: dict[str, tuple[ColumnElement[Any], ...]] = {
    "newest": (_NEWEST,),
    "cheapest": (listings.c.price.asc(), _OLDEST),
    "dearest": (listings.c.price.desc(), _NEWEST),
    "level": (listings.c.level.desc(), _OLDEST),
    "ivs": (listings.c.iv_total.desc(), _OLDEST),
    "quality": (listings.c.quality.desc(), _OLDEST),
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
        found: Page[Listing] = Page([], 1, 0) if closed else await _page(scope, search, known, page)
        banned, news = scope.rules.battle.banned_species, await selling.news(scope)
        return Shelf(search, found, player.id, player.coins, known, banned, news, closed)


async def _page(scope: PlayerScope, search: Search, known: frozenset[str], page: int) -> Page[Listing]:
    # The sum keeps the planner off the index of expiry times: the other two hold all that is asked here.
    where = [listings.c.server_id == scope.server.id, listings.c.expires_at + 0 > scope.now]
    where += search.only.conditions(scope.pack, table=listings)
    if search.min_price:
        where.append(listings.c.price >= search.min_price)
    if search.max_price:
        where.append(listings.c.price <= search.max_price)
    if search.missing:
        where.append(listings.c.species.not_in(known))
    page, skipped = locate(page, total := await scope.tx.count(listings, *where), PAGE_SIZE)
    order = SORTS[search.sort]
    ids = select(listings.c.id).where(*where).order_by(*order).limit(PAGE_SIZE).offset(skipped)
    rows = await scope.tx.all(ListingRow, select(listings).where(listings.c.id.in_(ids)).order_by(*order))
    return Page([Listing.of(row, scope.pack) for row in rows], page, total, PAGE_SIZE)
