"""The team, and line-ups kept under a name."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import BigInteger, cast, select

from engine.content.matching import Names, spelling
from engine.content.rules.model import MAX_TEAM, Rules
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.experience import familiar_rulesets
from engine.game.core.messages import Refusal
from engine.game.core.paging import MENU_SIZE, Page
from engine.game.creatures.collection import page_where
from engine.game.creatures.filters import Filter, roll_strength
from engine.game.creatures.names import tidy_name
from engine.game.creatures.ownership import LISTED, TEAM, Creature, among, find, lineup, owned, set_lineup
from engine.storage.tables.creatures import creatures, lineups

MAX_LINEUPS = 10


@dataclass(frozen=True, slots=True)
class Team:
    members: list[Creature]
    lineups: list[str]
    rules: Rules
    rulesets: set[str]
    """Those that its owner is familiar with."""

    def fielded(self, ruleset: str) -> list[Creature]:
        allowed = [each for each in self.members if each.species.id not in self.rules.battle.banned_species]
        return allowed[: self.rules.team_size(ruleset)]


async def show(game: Game, who: Who) -> Team:
    async with game.player_scope(who) as scope:
        return await _team(scope)


async def candidates(game: Game, who: Who, strong_against: str, page: int) -> Page[Creature]:
    """Those that could join: the highest level first, and then the best rolls."""
    async with game.player_scope(who) as scope:
        where = Filter(strong_against=strong_against).conditions(game.pack, scope.player.id)
        best = cast(creatures.c.level, BigInteger) * 2**32 + roll_strength(creatures)
        return await page_where(scope, [*where, ~among(await lineup(scope)), ~LISTED], best.desc(), page, MENU_SIZE)


async def add(game: Game, who: Who, query: str, place: int | None = None) -> Team:
    """In a full team, the newcomer takes the place of whoever stands at `place`."""
    async with game.player_scope(who, write=True) as scope:
        creature, members = await find(scope, query), await lineup(scope)
        if creature in members:
            raise Refusal("in_team", name=creature.name)
        if len(members) == MAX_TEAM:
            if place is None:
                raise Refusal("team_full", limit=MAX_TEAM)
            del members[place - 1]
        members.insert((place or MAX_TEAM) - 1, creature)
        return await _field(scope, members)


async def remove(game: Game, who: Who, query: str) -> Team:
    async with game.player_scope(who, write=True) as scope:
        _, others = await _take_out(scope, query)
        if not others:
            raise Refusal("team_needs_one")
        return await _field(scope, others)


async def reorder(game: Game, who: Who, query: str, place: int) -> Team:
    async with game.player_scope(who, write=True) as scope:
        creature, others = await _take_out(scope, query)
        others.insert(place - 1, creature)
        return await _field(scope, others)


async def exchange(game: Game, who: Who, before: Sequence[int], after: Sequence[int]) -> Team:
    """By creatures' numbers. Refused unless the team is still `before`, and all of `after` are still at hand."""
    async with game.player_scope(who, write=True) as scope:
        if [each.number for each in await lineup(scope)] not in ([*before], [*after]):
            raise Refusal("team_changed")
        found = {each.number: each for each in await owned(scope, creatures.c.number.in_(after))}
        if gone := [number for number in after if number not in found]:
            raise Refusal("teammate_gone", number=gone[0])
        return await _field(scope, [found[number] for number in after])


async def save_lineup(game: Game, who: Who, name: str) -> tuple[Team, bool]:
    """Also whether it replaced a line-up of that name."""
    if not (name := tidy_name(name)):
        raise Refusal("name_blank")
    async with game.player_scope(who, write=True) as scope:
        team = await _team(scope)
        name = next((known for known in team.lineups if spelling(known) == spelling(name)), name)
        if name not in team.lineups and len(team.lineups) >= MAX_LINEUPS:
            raise Refusal("too_many_lineups", limit=MAX_LINEUPS)
        await set_lineup(scope, [creature.id for creature in team.members], name)
        return await _team(scope), name in team.lineups


async def use_lineup(game: Game, who: Who, name: str) -> Team:
    async with game.player_scope(who, write=True) as scope:
        return await _field(scope, await lineup(scope, await _find_lineup(scope, name)))


async def delete_lineup(game: Game, who: Who, name: str) -> Team:
    async with game.player_scope(who, write=True) as scope:
        await set_lineup(scope, [], await _find_lineup(scope, name))
        return await _team(scope)


async def lineup_names(scope: PlayerScope) -> list[str]:
    query = select(lineups.c.name).where(lineups.c.player_id == scope.player.id, lineups.c.name != TEAM)
    return await scope.tx.column(query.distinct().order_by(lineups.c.name))


async def _find_lineup(scope: PlayerScope, query: str) -> str:
    """Never a near match: using a line-up overwrites the team, and forgetting one cannot be undone."""
    names = await lineup_names(scope)
    if found := [name for name in names if spelling(name) == spelling(query)]:
        return query if query in found else found[0]
    if near := Names((name, name) for name in names).search(query, 3):
        raise Refusal("did_you_mean", query=query, options=", ".join(near))
    raise Refusal("no_lineup", query=query)


async def _take_out(scope: PlayerScope, query: str) -> tuple[Creature, list[Creature]]:
    creature, members = await find(scope, query, exact=True), await lineup(scope)
    if creature not in members:
        raise Refusal("not_in_team", name=creature.name)
    return creature, [member for member in members if member != creature]


async def _field(scope: PlayerScope, members: Sequence[Creature]) -> Team:
    await set_lineup(scope, [creature.id for creature in members])
    return await _team(scope)


async def _team(scope: PlayerScope) -> Team:
    return Team(await lineup(scope), await lineup_names(scope), scope.rules, await familiar_rulesets(scope))
