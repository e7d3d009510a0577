"""Who would win the season if it ended now."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import Game, Scope
from engine.game.core.duel_formats import DuelFormat, find_format
from engine.game.rankings.idle_ratings import RATING
from engine.game.seasons.schedule import Schedule, schedule_of
from engine.storage.tables import bans, players, scores

MOST_PLACED = 10
"""However many tie. The earliest accounts are taken."""


class Place(NamedTuple):
    place: int
    player_id: int | None
    user_id: int | None
    """None for a member who has since been banned or deleted."""
    name: str | None
    score: int
    coins: int


class Standings(NamedTuple):
    season: int
    ends_at: int | None
    schedule: Schedule
    duel_format: DuelFormat
    prizes: Sequence[int]
    places: Sequence[Place]


class _Contender(NamedTuple):
    player_id: int
    user_id: int
    name: str
    idle: bool
    provisional: bool
    rating: int
    wins: int
    losses: int


async def read_standings(game: Game, server_id: int) -> Standings:
    async with game.scope(server_id) as scope:
        return await standings(scope)


async def standings(scope: Scope) -> Standings:
    """Of the default format. Members who are level on every count share a place, and each gets its prize."""
    server, rewards, duel_format = scope.server, scope.rules.rewards, await find_format(scope, None)
    prizes = rewards.season_first_coins, rewards.season_second_coins, rewards.season_third_coins
    banned = select(bans.c.user_id).filter_by(server_id=server.id)
    idle = scores.c.kept_rating.is_not(None).label("idle")
    best_first = (
        select(scores, idle, RATING.label("rating"), players.c.user_id, players.c.name)
        .join(players)
        .where(scores.c.server_id == server.id, scores.c.board == duel_format.board, scores.c.season == server.season)
        .where(scores.c.wins > 0, players.c.user_id.not_in(banned))
        .order_by(idle, scores.c.provisional, RATING.desc(), scores.c.wins.desc(), scores.c.losses)
        .order_by(players.c.id)
    )
    places, shared = [], dict[tuple[int, ...], int]()
    for at, each in enumerate(await scope.tx.all(_Contender, best_first.limit(MOST_PLACED)), 1):
        place = shared.setdefault((each.idle, each.provisional, each.rating, each.wins, each.losses), at)
        if place <= len(prizes):
            places.append(Place(place, each.player_id, each.user_id, each.name, each.rating, prizes[place - 1]))
    return Standings(server.season, server.season_ends_at, await schedule_of(scope), duel_format, prizes, places)


def digest(places: Sequence[Place]) -> int:
    """A button holds it, so as to pay only what its question showed. 0 for nobody."""
    return zlib.crc32("".join(f"{each.place}:{each.player_id}:{each.coins};" for each in places).encode())
