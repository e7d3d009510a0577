"""Reads `rating_changes`."""

from typing import NamedTuple

from sqlalchemy import Integer, cast, func, select

from engine.game.core.context import PlayerScope
from engine.game.rankings.rating_math import Rival
from engine.game.rankings.score_counts import BoardKey
from engine.storage.rating_tables import rating_changes
from engine.storage.tables import scores
from engine.storage.transaction import Transaction

CHARTED = 50


class _Against(NamedTuple):
    opponent_id: int | None
    net: int
    wins: int
    provisional: bool | None


class _Step(NamedTuple):
    rating: int
    change: int


async def rivals_of(tx: Transaction, key: BoardKey, player_id: int) -> dict[int | None, Rival]:
    """Deleted accounts all count as one newcomer, under None, so starting again makes nobody a new opponent."""
    past = rating_changes.c
    theirs = (scores.c.player_id == past.opponent_id) & (scores.c.board == key.board) & (scores.c.season == key.season)
    sums = func.sum(past.change).label("net"), func.sum(cast(past.won, Integer)).label("wins")
    query = (
        select(past.opponent_id, *sums, scores.c.provisional)
        .select_from(rating_changes.outerjoin(scores, theirs))
        .where(past.player_id == player_id, past.board == key.board, past.season == key.season)
        .group_by(past.opponent_id, scores.c.provisional)
    )
    return {
        row.opponent_id: Rival(int(row.net), row.wins > 0, row.provisional is not False)
        for row in await tx.all(_Against, query)
    }


async def trend(scope: PlayerScope, board: str) -> list[int]:
    """This season's rating before its latest duels, and then after each. Empty if none is stored."""
    own = select(rating_changes).filter_by(player_id=scope.player.id, board=board, season=scope.server.season)
    steps = (await scope.tx.all(_Step, own.order_by(rating_changes.c.id.desc()).limit(CHARTED)))[::-1]
    return [steps[0].rating - steps[0].change, *(each.rating for each in steps)] if steps else []


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    """Without the opponents."""
    own = select(*rating_changes.c["board", "season", "at", "change", "rating"]).filter_by(player_id=scope.player.id)
    return await scope.tx.mappings(own.order_by(rating_changes.c.id))
