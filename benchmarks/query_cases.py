"""What the queries benchmark asks of a huge server."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from benchmarks.huge_server import COLLECTED, COLLECTOR
from benchmarks.scratch import SERVER
from cogs.ui.screens.admin.activity import activity_screen
from cogs.ui.text import Text
from engine.combat.stats import AVERAGE_ROLLS
from engine.game.admin import activity_report
from engine.game.core.context import Game, Who
from engine.game.core.paging import PAGE_SIZE
from engine.game.creatures import collection
from engine.game.creatures.filters import TIERS, Filter
from engine.game.market import browsing, sales, selling
from engine.game.market.browsing import Search
from engine.game.rankings import leaderboards

BANNED = 5
BOARDS, BANS, COLLECTION = "Board with own rank", f"The same, {BANNED} members banned", "Collection"
MARKET, AUTOCOMPLETE = "Market", "Autocomplete"
TIED, UNMET = "Board on which everyone ties", "Market: broad filters that nothing fits together"
ACTIVITY, CHARTED = "Activity", "Activity, with its words and picture"
OWN_TARGETS_MS = {CHARTED: 100}
CONTRIVED = (TIED, UNMET)


class Case(NamedTuple):
    work: str
    name: str
    call: Callable[[], Awaitable[Any]]
    """Returns something false if it did not find what was stored."""
    banned: int = 0
    """How many members are banned while it runs."""


def cases(game: Game, players: int) -> Iterator[Case]:
    for work, banned in ((BOARDS, 0), (BANS, BANNED)):
        for kind in ("duel", "collection"):
            yield from _boards(game, players, work, kind, banned)
    yield from _collection(game)
    yield from _market(game)
    yield from _autocomplete(game)
    yield from _activity(game)
    yield from _boards(game, players, TIED, "cups", BANNED)


def _boards(game: Game, players: int, work: str, kind: str, banned: int) -> Iterator[Case]:
    async def board(page: int) -> bool:
        found = await leaderboards.read_kind(game, COLLECTOR, kind, "tempo", page)
        return bool(found.own and found.page.items and found.page.total == players - banned)

    async def around(user_id: int) -> bool:
        found = await leaderboards.read_kind(game, Who(SERVER, user_id), kind, "tempo", around=True)
        return found.own in found.page.items

    async def around_the_last(user_ids: list[int]) -> bool:
        if not user_ids:  # the first call is not timed
            last = await leaderboards.read_kind(game, COLLECTOR, kind, "tempo", pages)
            user_ids.append(last.page.items[-1].user_id)
        return await around(user_ids[0])

    pages = players // PAGE_SIZE
    # Five sixths down the collection board is the middle of its largest tie.
    for name, page in {"first": 1, "middle": pages // 2, "a late": pages * 5 // 6, "last": pages}.items():
        yield Case(work, f"{kind}, {name} page", partial(board, page), banned)
    yield Case(work, f"{kind}, around the last member", partial(around_the_last, []), banned)


def _collection(game: Game) -> Iterator[Case]:
    async def browse(sort: str, only: Filter, page: int) -> Any:
        return (await collection.browse(game, COLLECTOR, sort, only, page)).items

    yield Case(COLLECTION, "first page", partial(browse, "newest", Filter(), 1))
    for sort in collection.SORTS:
        yield Case(COLLECTION, f"by {sort}, last page", partial(browse, sort, Filter(), COLLECTED))
    element = next(iter(game.pack.species.values())).elements[0]
    filters = {
        "one element": Filter(element),
        "favourites": Filter(favourites=True),
        "radiants": Filter(radiants=True),
        "one nature": Filter(nature=AVERAGE_ROLLS.nature),
        "ranges of IVs and quality": Filter(min_ivs=10, max_ivs=90, max_quality=list(TIERS)[1]),
        "duplicates": Filter(duplicates=True),
        "duplicates with low IVs": Filter(duplicates=True, max_ivs=50),
    }
    for name, only in filters.items():
        yield Case(COLLECTION, f"{name} by level, last page", partial(browse, "level", only, COLLECTED))


def _market(game: Game) -> Iterator[Case]:
    async def shelf(search: Search) -> Any:
        return (await browsing.browse(game, COLLECTOR, search, browsing.DEEPEST)).listings.items

    async def bare_shelf(search: Search) -> bool:
        return not await shelf(search)

    async def prices(species: str) -> Any:
        return (await sales.prices(game, COLLECTOR, species)).sales

    species = next(iter(game.pack.species.values()))
    searches = {
        **{f"by {sort}": Search(sort) for sort in browsing.SORTS},
        "one species, newest": Search(only=Filter(species=species.id)),
        "one species by price": Search("cheapest", Filter(species=species.id)),
        "one species by IVs": Search("ivs", Filter(species=species.id)),
        "one element by level": Search("level", Filter(species.elements[0])),
        "high IVs by price": Search("cheapest", Filter(min_ivs=90)),
        "a price range": Search(min_price=100, max_price=120),
        "nearly any price, by level": Search("level", min_price=2, max_price=990),
        "missing from the codex": Search(missing=True),
        "radiants": Search(only=Filter(radiants=True)),
        "radiants by price": Search("cheapest", Filter(radiants=True)),
        "radiants of one element by price": Search("cheapest", Filter(species.elements[0], radiants=True)),
        "perfect IVs of one element": Search(only=Filter(species.elements[0], min_ivs=100)),
        "one element and nature, high IVs": Search(
            "cheapest", Filter(species.elements[0], nature=AVERAGE_ROLLS.nature, min_ivs=70)
        ),
    }
    for name, search in searches.items():
        yield Case(MARKET, name, partial(shelf, search))
    yield Case(MARKET, "recent prices", partial(prices, ""))
    yield Case(MARKET, "recent prices of one species", partial(prices, species.id))
    yield Case(MARKET, "dearer than any, by level", partial(bare_shelf, Search("level", min_price=1000)))
    unmet = Search("level", Filter(nature="unheard of", min_ivs=10), min_price=2)
    yield Case(UNMET, "by level", partial(bare_shelf, unmet))


def _activity(game: Game) -> Iterator[Case]:
    async def totals() -> bool:
        return all(week.active for week in (await activity_report.read(game, SERVER)).weeks)

    async def answer() -> Any:
        picture = activity_screen(t, await activity_report.read(game, SERVER)).picture
        return picture and picture.draw()

    t = Text("en", game.pack)
    yield Case(ACTIVITY, "eight weeks of totals", totals)
    yield Case(CHARTED, "eight weeks", answer)


def _autocomplete(game: Game) -> Iterator[Case]:
    typed = {
        "nothing typed": "",
        "one letter": "a",
        "a prefix": "marm",
        "a typo": "marmelade",
        "a species": next(iter(game.pack.species.values())).name,
        "a number": "321",
    }
    for name, query in typed.items():
        yield Case(AUTOCOMPLETE, name, partial(collection.suggest, game, COLLECTOR, query))
        yield Case(AUTOCOMPLETE, f"{name}, to sell", partial(selling.suggest, game, COLLECTOR, query))
