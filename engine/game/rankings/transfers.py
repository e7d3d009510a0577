"""Moves points between two members of a board of ratings, and records it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Exists, exists, func, select

from engine.combat.interface import Outcome
from engine.combat.kernel import FORFEIT
from engine.game.core.context import Scope
from engine.game.rankings.rating_math import FOUGHT_SECONDS, START, Rival, Transfer, transfer
from engine.game.rankings.score_counts import BoardKey, put_rating
from engine.storage.tables.boards import ScoreRow, scores
from engine.storage.tables.ratings import rating_changes
from engine.storage.transaction import Transaction

_TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}
_SIGN = {"win": 1, "loss": -1, "draw": 0}


class _Against(NamedTuple):
    opponent_id: int | None
    lead: int
    proven: bool


class Paid(NamedTuple):
    score: int
    change: int
    duels_missing: int


def was_fought(outcome: Outcome, result: str, *, after_a_game: bool = False) -> bool:
    """By the member whose result that is. `after_a_game` is for a series that has had one."""
    return outcome.reason != FORFEIT or (result == "win" and (after_a_game or outcome.at >= 1000 * FOUGHT_SECONDS))


async def rating_of(tx: Transaction, key: BoardKey, player_id: int | None) -> int:
    row = await _row(tx, key, player_id)
    return row.score if row else START


async def rivals_of(tx: Transaction, key: BoardKey, player_id: int | None) -> dict[int | None, Rival]:
    """Deleted accounts are one unproven rival, under None, so starting again makes nobody a new opponent."""
    past = rating_changes.c
    query = (
        select(past.opponent_id, func.sum(past.lead_change).label("lead"))
        .add_columns(_proven(key, past.opponent_id, player_id).label("proven"))
        .where(past.player_id == player_id, past.board == key.board, past.season == key.season)
        .group_by(past.opponent_id)
    )
    return {row.opponent_id: Rival(int(row.lead), row.proven) for row in await tx.all(_Against, query)}


async def for_win(
    tx: Transaction, key: BoardKey, winner_id: int | None, loser_id: int | None, *, fought: bool = True
) -> Transfer:
    """What a win would move just now."""
    others = await rivals_of(tx, key, winner_id)
    rival = others.pop(loser_id, None) or Rival(0, await tx.value(select(_proven(key, loser_id, winner_id))))
    ratings = await rating_of(tx, key, winner_id), await rating_of(tx, key, loser_id)
    return transfer(*ratings, rival, others.values(), fought=fought)


async def pay(
    scope: Scope, key: BoardKey, pair: Sequence[int | None], result: str, moved: Transfer, fought: bool, to_place: int
) -> Paid:
    """The first of `pair`'s side of a transfer. A place on the board needs `to_place` duels that were fought."""
    (player_id, opponent_id), sign = pair, _SIGN[result]
    assert player_id
    row, tally = await _row(scope.tx, key, player_id), _TALLY[result]
    score = (row.score if row else START) + sign * moved.points
    missing = max(0, (row.duels_missing if row else to_place) - fought)
    counts = {tally: getattr(row, tally, 0) + 1, "days_out": row.days_out if row and not fought else 0}
    await put_rating(scope.tx, key, player_id, row, score, missing, **counts)
    who = {"player_id": player_id, "opponent_id": opponent_id, "at": scope.now, **key._asdict()}
    what = {"won": result == "win", "fought": fought, "lead_change": sign * moved.counted}
    await scope.tx.insert_all(rating_changes, [{**who, **what, "change": sign * moved.points, "rating": score}])
    return Paid(score, sign * moved.points, missing)


async def _row(tx: Transaction, key: BoardKey, player_id: int | None) -> ScoreRow | None:
    return await tx.first(ScoreRow, select(scores).filter_by(player_id=player_id, board=key.board, season=key.season))


def _proven(key: BoardKey, rival: ColumnElement[int] | int | None, but_id: int | None) -> Exists:
    theirs = rating_changes.alias().c
    here = theirs.player_id == rival, theirs.board == key.board, theirs.season == key.season
    return exists().where(*here, theirs.won, theirs.fought, theirs.opponent_id != but_id)
