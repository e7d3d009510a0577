"""How past seasons ended."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core import notices
from engine.game.core.context import Game, Scope
from engine.game.core.paging import Page, locate
from engine.game.economy.wallet import move_coins
from engine.game.seasons.podium import Place, Standings
from engine.game.seasons.schedule import END
from engine.storage.tables.players import players
from engine.storage.tables.seasons import PastSeasonRow, past_seasons, season_places

HALL_PAGE = 4


class PastSeason(NamedTuple):
    season: int
    ended_at: int
    format: str
    format_name: str
    places: Sequence[Place]


async def enter(scope: Scope, final: Standings) -> None:
    """Records a season, pays its prizes and announces it."""
    key, duel_format = {"server_id": scope.server.id, "season": final.season}, final.duel_format
    ended_at = min(scope.now, final.ends_at or scope.now)
    await scope.tx.insert_all(
        past_seasons, [key | {"ended_at": ended_at, "format": duel_format.key, "format_name": duel_format.name}]
    )
    for place, player_id, _, _, score, coins in final.places:
        won = {"place": place, "player_id": player_id, "score": score, "coins": coins}
        await scope.tx.insert_all(season_places, [key | won])
        if player_id and coins:
            await move_coins(await scope.for_player_id(player_id), coins, "season", f"season:{final.season}")
    if channel_id := scope.server.announce_channel_id:
        await notices.post(scope, END, final.season, channel_id)


async def read_hall(game: Game, server_id: int, page: int = 1) -> Page[PastSeason]:
    async with game.scope(server_id) as scope:
        total = await scope.tx.count(past_seasons, past_seasons.c.server_id == server_id)
        page, skipped = locate(page, total, HALL_PAGE)
        newest = select(past_seasons.c.season).filter_by(server_id=server_id).order_by(past_seasons.c.season.desc())
        found = await past(scope, await scope.tx.column(newest.offset(skipped).limit(HALL_PAGE)))
        return Page(found, page, total, HALL_PAGE)


async def past(scope: Scope, seasons: Collection[int]) -> list[PastSeason]:
    """Those on record, newest first."""
    wanted = select(past_seasons).filter_by(server_id=scope.server.id).where(past_seasons.c.season.in_(seasons))
    return [
        PastSeason(row.season, row.ended_at, row.format, row.format_name, await places_in(scope, row.season))
        for row in await scope.tx.all(PastSeasonRow, wanted.order_by(past_seasons.c.season.desc()))
    ]


async def places_in(scope: Scope, season: int) -> list[Place]:
    named = (
        select(season_places, players.c.user_id, players.c.name)
        .outerjoin_from(season_places, players)
        .where(season_places.c.server_id == scope.server.id, season_places.c.season == season)
        .order_by(season_places.c.id)
    )
    return [
        each._replace(user_id=None, name=None) if each.user_id in scope.server.banned else each
        for each in await scope.tx.all(Place, named)
    ]


async def redraw_mentions(scope: Scope, user_id: int) -> list[int]:
    """Marks the announcements of the seasons in which a member was placed as changed, and returns those seasons."""
    theirs = (
        select(season_places.c.season)
        .join(players)
        .where(players.c.server_id == scope.server.id, players.c.user_id == user_id)
    )
    seasons: list[int] = await scope.tx.column(theirs)
    for season in seasons:
        await notices.touch(scope, END, season)
    return seasons
