"""The record of two members against each other, in every format and season."""

from typing import NamedTuple

from sqlalchemy import exists, func, select

from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.storage.tables.battles import battles, seats
from engine.storage.tables.tournaments import matches

COUNTED_KINDS = ("duel", "match")
RECENT = 5
# A tournament keeps each of its matches, unless an admin restarts it or cancels it half played.
_STANDS = battles.c.context["tournament_id"].as_integer().is_(None) | exists().where(
    matches.c.id == battles.c.context["match_id"].as_integer()
)


class Meeting(NamedTuple):
    battle_id: int
    ended_at: int
    result: str


class Record(NamedTuple):
    """From the first member's side."""

    first: str
    second: str
    wins: int
    losses: int
    draws: int
    recent: list[Meeting]


class _Count(NamedTuple):
    result: str
    battles: int


async def read(game: Game, first: Who, second: Who) -> Record:
    """It walks the index of one member's seats, so its cost does not grow with the server."""
    if first.user_id == second.user_id:
        raise Refusal("versus_same")
    async with game.scope(first.server_id) as scope:
        one, other = [(await scope.for_member(each)).player for each in (first, second)]
        facing = seats.alias("facing")
        met = (
            select(seats.c.battle_id, battles.c.ended_at, seats.c.result)
            .join_from(seats, facing, facing.c.battle_id == seats.c.battle_id)
            .join(battles, battles.c.id == seats.c.battle_id)
            .where(seats.c.player_id == one.id, facing.c.player_id == other.id)
            .where(seats.c.kind.in_(COUNTED_KINDS), battles.c.history.is_not(None), _STANDS)
            .subquery()
        )
        by_result = select(met.c.result, func.count().label("battles")).group_by(met.c.result)
        counts = {row.result: row.battles for row in await scope.tx.all(_Count, by_result)}
        recent = await scope.tx.all(Meeting, select(met).order_by(met.c.battle_id.desc()).limit(RECENT))
    wins, losses, draws = (counts.get(each, 0) for each in ("win", "loss", "draw"))
    return Record(first.name or one.name, second.name or other.name, wins, losses, draws, recent)
