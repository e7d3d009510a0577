"""The record of two members against each other, in every format and season."""

from typing import NamedTuple

from sqlalchemy import case, func, select

from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.storage.tables import battles, seats

COUNTED_KINDS = ("duel", "match")
RECENT = 5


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
        winner = battles.c.report[("outcome", 1)].as_integer()
        # A team that played a match on standing orders has no result in its seat.
        unattended = case((winner.is_(None), "draw"), (winner == seats.c.side, "win"), else_="loss")
        met = (
            select(seats.c.battle_id, battles.c.ended_at, func.coalesce(seats.c.result, unattended).label("result"))
            .join_from(seats, facing, facing.c.battle_id == seats.c.battle_id)
            .join(battles, battles.c.id == seats.c.battle_id)
            .where(seats.c.player_id == one.id, facing.c.player_id == other.id)
            .where(battles.c.kind.in_(COUNTED_KINDS), battles.c.history.is_not(None))
            .subquery()
        )
        by_result = select(met.c.result, func.count().label("battles")).group_by(met.c.result)
        counts = {row.result: row.battles for row in await scope.tx.all(_Count, by_result)}
        recent = await scope.tx.all(Meeting, select(met).order_by(met.c.battle_id.desc()).limit(RECENT))
    wins, losses, draws = (counts.get(each, 0) for each in ("win", "loss", "draw"))
    return Record(first.name or one.name, second.name or other.name, wins, losses, draws, recent)
