"""Looking through one's creatures, or another member's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from sqlalchemy import ColumnElement, select

from engine.content.matching import fold
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.creatures import ownership as owning
from engine.game.creatures.filters import Filter, best_numbers, roll_strength
from engine.game.creatures.ownership import Creature
from engine.game.creatures.verdicts import is_best_of_several
from engine.storage.tables.creatures import CreatureRow, codex, creatures

Place = Literal["team", "market"]
SORTS: dict[str, ColumnElement[Any]] = {
    "newest": creatures.c.number.desc(),
    "oldest": creatures.c.number.asc(),
    "level": creatures.c.level.desc(),
    "rolls": roll_strength(creatures).desc(),
    "ivs": creatures.c.iv_total.desc(),
    "quality": creatures.c.quality.desc(),
    "species": creatures.c.species.asc(),
}


async def browse(
    game: Game, who: Who, sort: str = "newest", only: Filter | None = None, page: int = 1
) -> Page[Creature]:
    return (await browse_theirs(game, who, who, sort, only or Filter(), page))[1]


async def browse_theirs(
    game: Game, who: Who, owner: Who, sort: str, only: Filter, page: int
) -> tuple[str, Page[Creature], dict[int, Place]]:
    """With the owner's name and, by id, the place of each that is on the market or in the team."""
    async with game.player_scope(who) as caller:
        scope = await visit(caller, owner)
        where = replace(only, duplicates=False).conditions(game.pack, scope.player.id)
        if only.duplicates:  # found once, for both the count and the page
            where.append(creatures.c.number.not_in(await scope.tx.column(best_numbers(scope.player.id))))
        shown = await page_where(scope, where, SORTS[sort], page)
        listed = await scope.tx.column(select(creatures.c.id).where(owning.among(shown.items), owning.LISTED))
        places: dict[int, Place] = {each.id: "team" for each in await owning.lineup(scope)}
        return scope.player.name, shown, places | dict.fromkeys(listed, "market")


async def page_where(
    scope: PlayerScope, where: Sequence[ColumnElement[bool]], by: ColumnElement[Any], page: int, size: int = PAGE_SIZE
) -> Page[Creature]:
    total = await scope.tx.count(creatures, *where)
    page, skipped = locate(page, total, size)
    # Sorting ids alone keeps whole rows out of the sorter.
    order = (by, creatures.c.number)
    ids = select(creatures.c.id).where(*where).order_by(*order).limit(size).offset(skipped)
    rows = await scope.tx.all(CreatureRow, select(creatures).where(creatures.c.id.in_(ids)).order_by(*order))
    return Page([Creature.of(row, scope.pack) for row in rows], page, total, size)


async def visit(caller: PlayerScope, owner: Who | None) -> PlayerScope:
    """The scope of the member whose creatures the caller wants to see."""
    if not owner or owner.user_id == caller.player.user_id:
        return caller
    if not owner.name:  # a button knows only the id
        if not (player := await caller.find_player(owner.user_id)):
            raise Refusal("stale")
        owner = owner._replace(name=player.name)
    return await caller.for_member(owner)


async def find_in(caller: PlayerScope, theirs: PlayerScope, query: str) -> Creature:
    try:
        return await owning.find(theirs, query, listed_too=True)
    except Refusal as refusal:
        if theirs is caller or refusal.reason != "no_creature":
            raise
        raise Refusal("not_in_their_collection", name=theirs.player.name, query=query) from None


async def inspect_theirs(game: Game, who: Who, owner: Who, query: str) -> tuple[str, Creature]:
    """With the owner's name."""
    async with game.player_scope(who) as caller:
        theirs = await visit(caller, owner)
        return theirs.player.name, await find_in(caller, theirs, query)


async def suggest(game: Game, who: Who, query: str, *, owner: Who | None = None) -> list[Creature]:
    """For autocomplete. With nothing typed: the team, then the newest."""
    async with game.player_scope(who) as caller:
        scope = await visit(caller, owner)
        if fold(query).strip("#"):
            return await owning.search(scope, query)
        team, others = await owning.lineup(scope), await owning.owned(scope, limit=25)
        return [*team, *(creature for creature in others if creature not in team)][:25]


async def inspect(game: Game, who: Who, query: str) -> Creature:
    async with game.player_scope(who) as scope:
        return await owning.find(scope, query)


async def look_at(game: Game, who: Who, query: str) -> tuple[Creature, bool]:
    """With whether it is on the market. A name means one in play, if there is one."""
    async with game.player_scope(who) as scope:
        try:
            return await owning.find(scope, query), False
        except Refusal as refusal:
            if refusal.reason != "listed":
                raise
        return await owning.find(scope, query, listed_too=True), True


async def is_their_best(game: Game, who: Who, creature: Creature) -> bool:
    async with game.player_scope(who) as scope:
        return await is_best_of_several(scope, creature)


async def known_species(game: Game, who: Who) -> set[str]:
    """Every species the member has ever owned. Anyone may read the codex, started or not."""
    async with game.scope(who.server_id) as scope:
        player = await scope.find_player(who.user_id)
        if not player:
            return set()
        return set(await scope.tx.column(select(codex.c.species).where(codex.c.player_id == player.id)))
