"""A member's creatures, those on the market too."""

from engine.game.admin.records.parties import scope_of
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import MENU_SIZE, Page
from engine.game.creatures.collection import SORTS, page_where
from engine.game.creatures.ownership import Creature, owned, search
from engine.storage.tables.creatures import creatures


async def read(game: Game, member: Who, page: int = 1) -> Page[Creature]:
    async with game.scope(member.server_id) as scope:
        own = await scope_of(scope, member)
        return await page_where(own, [creatures.c.player_id == own.player.id], SORTS["newest"], page, MENU_SIZE)


async def find(game: Game, member: Who, query: str) -> Page[Creature]:
    async with game.scope(member.server_id) as scope:
        if not (found := await search(await scope_of(scope, member), query, limit=MENU_SIZE, listed_too=True)):
            raise Refusal("no_such_creature_of", name=member.name, query=query)
        return Page(found, 1, len(found), MENU_SIZE)


async def one(game: Game, member: Who, creature_id: int) -> Creature:
    async with game.scope(member.server_id) as scope:
        if not (found := await owned(await scope_of(scope, member), creatures.c.id == creature_id, listed_too=True)):
            raise Refusal("no_longer_theirs", name=member.name)
        return found[0]
