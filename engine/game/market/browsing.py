"""Looking through what is for sale."""

from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, FromClause, asc, desc, select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, locate
from engine.game.creatures.filters import Filter
from engine.game.economy.giving import too_new_until
from engine.game.market import selling
from engine.game.market.listings import Listing, why_closed
from engine.storage.tables.creatures import codex
from engine.storage.tables.market import BROWSED_BY, ListingRow, listings

PAGE_SIZE = 5
DEEPEST = 500
"""How far a search goes, so that its cost does not grow with the market."""
FEW, FEW_AMONG_FILTERS = 3_000, 12_000
"""So many listings are quicker to sort than to find in order. Further filters shorten a sort and lengthen a walk."""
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
    too_new_until: int | None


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
        return Shelf(
            search, found, len(ids) > total, player.id, player.coins, known, banned, news, closed, too_new_until(scope)
        )


async def _fitting(scope: PlayerScope, search: Search, known: frozenset[str]) -> list[int]:
    """Walks the index of the order until it has enough, unless that of a filter leaves few enough to sort."""
    direction, columns = SORTS[search.sort]
    here = listings.c.server_id == scope.server.id
    table: FromClause = listings
    if narrow := await _narrow_filter(scope, search, known):
        # The offset keeps the other filters, and the order, out of the choice of an index.
        table = select(*listings.c["id", "price", *BROWSED_BY]).where(here, *narrow).offset(0).subquery()
    # Adding 0 keeps the planner off an index.
    price = table.c.price if "price" in columns else table.c.price + 0
    where = [*([] if narrow else [here]), *search.only.conditions(scope.pack, table=table), *_priced(price, search)]
    if search.missing:
        where.append(table.c.species.not_in(known))
    ids = select(table.c.id).where(*where, table.c.expires_at + 0 > scope.now)
    return await scope.tx.column(ids.order_by(*(direction(table.c[each.name]) for each in columns)).limit(DEEPEST + 1))


async def _narrow_filter(scope: PlayerScope, search: Search, known: frozenset[str]) -> list[ColumnElement[bool]]:
    """The conditions of one indexed filter that few listings pass, if there is one."""
    only, pack = search.only, scope.pack
    wanted = [each.id for each in pack.species.values() if only.admits(each)]
    wanted = [each for each in wanted if not (search.missing and each in known)]
    of_species: list[ColumnElement[bool]] = [listings.c.species.in_(wanted)] if len(wanted) < len(pack.species) else []
    if only.species:
        return of_species
    indexed = (
        Filter(radiants=only.radiants).conditions(pack, table=listings),
        Filter(min_ivs=only.min_ivs, max_ivs=only.max_ivs).conditions(pack, table=listings),
        Filter(min_quality=only.min_quality, max_quality=only.max_quality).conditions(pack, table=listings),
        _priced(listings.c.price, search),
        of_species,
    )
    asked = [each for each in indexed if each]
    few = FEW_AMONG_FILTERS if len(asked) > 1 else FEW
    for passing in asked:
        ids = select(listings.c.id).where(listings.c.server_id == scope.server.id, *passing)
        if await scope.tx.value(ids.offset(few).limit(1)) is None:
            return passing
    # A nature has no index, but leaves few of any species to sort.
    return [*of_species, listings.c.nature == only.nature] if of_species and only.nature else []


def _priced(price: ColumnElement[int], search: Search) -> list[ColumnElement[bool]]:
    least = [price >= search.min_price] if search.min_price else []
    return [*least, price <= search.max_price] if search.max_price else least
