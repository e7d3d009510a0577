"""Who would win the season if it ended now."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from engine.game.core.context import Game, Scope
from engine.game.core.duel_formats import DuelFormat, format_called
from engine.game.rankings import leaderboards
from engine.game.rankings.score_counts import BoardKey
from engine.game.seasons.schedule import Schedule, schedule_of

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


async def read_standings(game: Game, server_id: int) -> Standings:
    async with game.scope(server_id) as scope:
        return await standings(scope)


async def standings(scope: Scope) -> Standings:
    """The top of the default format's board. Members who share a place each get its prize."""
    server, rewards = scope.server, scope.rules.rewards
    duel_format = format_called(server.standing, scope.pack, None)  # whatever mode an event plays
    prizes = rewards.season_first_coins, rewards.season_second_coins, rewards.season_third_coins
    best, _ = await leaderboards.best(scope, BoardKey(server.id, duel_format.board, server.season), MOST_PLACED)
    places = [
        Place(each.rank, each.player_id, each.user_id, each.name, each.score, prizes[each.rank - 1])
        for each in best
        if each.rank and each.rank <= len(prizes)
    ]
    return Standings(server.season, server.season_ends_at, await schedule_of(scope), duel_format, prizes, places)


def digest(places: Sequence[Place]) -> int:
    """A button holds it, so as to pay only what its question showed. 0 for nobody."""
    return zlib.crc32("".join(f"{each.place}:{each.player_id}:{each.coins};" for each in places).encode())
