"""The team, and line-ups kept under a name."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from engine.content.matching import Names, fold
from engine.content.rules import MAX_TEAM, Rules
from engine.game.creatures import TEAM, Creature, among, find, lineup, search, set_lineup
from engine.game.game import Game, Turn, Who
from engine.game.keeping import tidy_name
from engine.game.notes import Refusal
from engine.storage.tables import lineups

MAX_LINEUPS = 10


@dataclass(frozen=True, slots=True)
class Team:
    members: list[Creature]
    lineups: list[str]
    rules: Rules


async def show(game: Game, who: Who) -> Team:
    async with game.turn(who) as turn:
        return await _team(turn)


async def add(game: Game, who: Who, query: str, place: int | None = None) -> Team:
    """In a full team, the newcomer takes the place of whoever stands at `place`."""
    async with game.turn(who, write=True) as turn:
        creature, members = await find(turn, query), await lineup(turn)
        if creature in members:
            raise Refusal("in_team", name=creature.name)
        if len(members) == MAX_TEAM:
            if place is None:
                raise Refusal("team_full", limit=MAX_TEAM)
            del members[place - 1]
        members.insert((place or MAX_TEAM) - 1, creature)
        return await _field(turn, members)


async def remove(game: Game, who: Who, query: str) -> Team:
    async with game.turn(who, write=True) as turn:
        _, others = await _take_out(turn, query)
        if not others:
            raise Refusal("team_needs_one")
        return await _field(turn, others)


async def reorder(game: Game, who: Who, query: str, place: int) -> Team:
    async with game.turn(who, write=True) as turn:
        creature, others = await _take_out(turn, query)
        others.insert(place - 1, creature)
        return await _field(turn, others)


async def save_lineup(game: Game, who: Who, name: str) -> Team:
    if not (name := tidy_name(name)):
        raise Refusal("name_blank")
    async with game.turn(who, write=True) as turn:
        team = await _team(turn)
        name = next((known for known in team.lineups if fold(known) == fold(name)), name)
        if name not in team.lineups and len(team.lineups) >= MAX_LINEUPS:
            raise Refusal("too_many_lineups", limit=MAX_LINEUPS)
        await set_lineup(turn, [creature.id for creature in team.members], name)
        return await _team(turn)


async def use_lineup(game: Game, who: Who, name: str) -> Team:
    async with game.turn(who, write=True) as turn:
        return await _field(turn, await lineup(turn, await _find_lineup(turn, name)))


async def delete_lineup(game: Game, who: Who, name: str) -> Team:
    async with game.turn(who, write=True) as turn:
        await set_lineup(turn, [], await _find_lineup(turn, name))
        return await _team(turn)


async def lineup_names(turn: Turn) -> list[str]:
    query = select(lineups.c.name).where(lineups.c.player_id == turn.player.id, lineups.c.name != TEAM)
    return await turn.tx.column(query.distinct().order_by(lineups.c.name))


async def _find_lineup(turn: Turn, query: str) -> str:
    found = Names((name, name) for name in await lineup_names(turn)).find(query)
    if len(found) != 1:
        raise Refusal("no_lineup", query=query)
    return found[0]


async def _take_out(turn: Turn, query: str) -> tuple[Creature, list[Creature]]:
    members = await lineup(turn)
    found = await search(turn, query, among(members), strict=True)
    creature = found[0] if len(found) == 1 else await find(turn, query)
    if creature not in members:
        raise Refusal("not_in_team", name=creature.name)
    return creature, [member for member in members if member != creature]


async def _field(turn: Turn, members: Sequence[Creature]) -> Team:
    await set_lineup(turn, [creature.id for creature in members])
    return await _team(turn)


async def _team(turn: Turn) -> Team:
    return Team(await lineup(turn), await lineup_names(turn), turn.rules)
