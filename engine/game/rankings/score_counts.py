"""How many players hold each score, so that a rank costs as much on a huge board as on a small one.

Every change to `scores` goes through here. Only those who have a place are counted.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, func, select

from engine.storage.tables.boards import ScoreRow, headcounts, scores
from engine.storage.tables.ratings import rating_changes
from engine.storage.transaction import Transaction


class BoardKey(NamedTuple):
    server_id: int
    board: str
    season: int


class _Sums(NamedTuple):
    total: int | None
    better: int | None


class _Place(NamedTuple):
    score: int
    ahead: int
    holders: int


class _Headcount(NamedTuple):
    score: int
    players: int


def on_board(table: Table) -> list[ColumnElement[bool]]:
    """For a statement built once and run with a `BoardKey`'s fields."""
    return [table.c[name] == bindparam(name) for name in BoardKey._fields]


_SCORE, _PLAYERS = headcounts.c.score, headcounts.c.players
_PLAYERS_ON = select(
    func.sum(_PLAYERS).label("total"),
    func.sum(_PLAYERS).filter(headcounts.c.score > bindparam("above")).label("better"),
).where(*on_board(headcounts))
# Each score has a player, so place N lies within the best N + 1 scores.
_RUNNING = (
    select(_SCORE, _PLAYERS, func.sum(_PLAYERS).over(order_by=_SCORE.desc(), rows=(None, 0)).label("reached"))
    .where(*on_board(headcounts))
    .order_by(_SCORE.desc())
    .limit(bindparam("scores"))
    .subquery()
)
_SCORE_AT = (
    select(
        _RUNNING.c.score, (_RUNNING.c.reached - _RUNNING.c.players).label("ahead"), _RUNNING.c.players.label("holders")
    )
    .where(_RUNNING.c.reached > bindparam("place"), _RUNNING.c.reached - _RUNNING.c.players <= bindparam("place"))
    .limit(1)
)
_BETWEEN = select(_SCORE, _PLAYERS).where(*on_board(headcounts), _SCORE.between(bindparam("low"), bindparam("high")))


async def put_score(tx: Transaction, key: BoardKey, player_id: int, old: int | None, new: int, **more: Any) -> None:
    """`old` is the score that the player has on that board, if any."""
    await tx.put(scores, player_id=player_id, score=new, **key._asdict(), **more)
    await _move(tx, key, old, new)


async def put_rating(
    tx: Transaction, key: BoardKey, player_id: int, old: ScoreRow | None, new: int, duels_missing: int, **more: Any
) -> None:
    """For a board on which a player may have a score and no place."""
    await tx.put(scores, player_id=player_id, score=new, duels_missing=duels_missing, **key._asdict(), **more)
    await _move(tx, key, old.score if old and not old.duels_missing else None, None if duels_missing else new)


async def recount(tx: Transaction, key: BoardKey) -> None:
    """After one statement has changed many scores or places."""
    await tx.delete(headcounts, *(headcounts.c[name] == value for name, value in key._asdict().items()))
    held = select(scores.c.score, func.count().label("players")).filter_by(duels_missing=0, **key._asdict())
    counts = await tx.all(_Headcount, held.group_by(scores.c.score))
    await tx.insert_all(headcounts, [each._asdict() | key._asdict() for each in counts])
    tx.changed.add(key)


async def withdraw(tx: Transaction, player_ids: Sequence[int]) -> None:
    """Take players off every board. Call it before deleting them."""
    theirs = scores.c.player_id.in_(player_ids)
    for row in await tx.all(ScoreRow, select(scores).where(theirs)):
        await _move(tx, BoardKey(row.server_id, row.board, row.season), None if row.duels_missing else row.score, None)
    await tx.delete(scores, theirs)


async def drop_score(tx: Transaction, key: BoardKey, player_id: int) -> None:
    removal = scores.delete().filter_by(player_id=player_id, board=key.board, season=key.season)
    if row := await tx.first(ScoreRow, removal.returning(scores)):
        await _move(tx, key, None if row.duels_missing else row.score, None)


async def drop_board(tx: Transaction, server_id: int, board: str) -> None:
    """In every season."""
    for table in (rating_changes, scores, headcounts):
        await tx.delete(table, table.c.server_id == server_id, table.c.board == board)


async def players_on(tx: Transaction, key: BoardKey, *, above: int) -> tuple[int, int]:
    """How many are on the board, and how many of them score more than `above`."""
    (sums,) = await tx.all(_Sums, _PLAYERS_ON, above=above, **key._asdict())
    return int(sums.total or 0), int(sums.better or 0)


async def score_at(tx: Transaction, key: BoardKey, place: int) -> tuple[int, int, int]:
    """The score in a taken place, counted from 0; how many score more; and how many hold it."""
    (found,) = await tx.all(_Place, _SCORE_AT, place=place, scores=place + 1, **key._asdict())
    return found.score, int(found.ahead), found.holders


async def ahead_of(tx: Transaction, key: BoardKey, wanted: Sequence[int], near: int, ahead: int) -> dict[int, int]:
    """How many score more than each of `wanted`, given that `ahead` score more than `near`."""
    span = [near, *wanted]
    counts = await tx.all(_Headcount, _BETWEEN, low=min(span), high=max(span), **key._asdict())
    above_all = ahead - sum(each.players for each in counts if each.score > near)
    return {score: above_all + sum(each.players for each in counts if each.score > score) for score in wanted}


async def _move(tx: Transaction, key: BoardKey, old: int | None, new: int | None) -> None:
    """None is no place."""
    tx.changed.add(key)
    if old == new:
        return
    if old is not None and not await tx.delete(headcounts, *_holding(key, old), _PLAYERS == 1):
        await tx.update(headcounts, *_holding(key, old), players=_PLAYERS - 1)
    if new is not None and not await tx.update(headcounts, *_holding(key, new), players=_PLAYERS + 1):
        await tx.insert_all(headcounts, [{"score": new, "players": 1, **key._asdict()}])


def _holding(key: BoardKey, score: int) -> list[ColumnElement[bool]]:
    return [headcounts.c[name] == value for name, value in dict(key._asdict(), score=score).items()]
