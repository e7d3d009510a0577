"""How many players hold each score, so that a rank costs as much on a huge board as on a small one.

Every change to `scores` goes through here.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, func, select

from engine.storage.tables import headcounts, scores
from engine.storage.transaction import Transaction


class BoardKey(NamedTuple):
    server_id: int
    board: str
    season: int

    def within(self, table: Table) -> list[ColumnElement[bool]]:
        return [table.c[name] == value for name, value in self._asdict().items()]


async def put_score(tx: Transaction, key: BoardKey, player_id: int, old: int | None, new: int, **more: Any) -> None:
    """`old` is the score that the player has on that board, if any."""
    await tx.put(scores, player_id=player_id, score=new, **key._asdict(), **more)
    if old == new:
        return
    if old is not None:
        await _leave(tx, key, old)
    if not await tx.update(headcounts, *_holding(key, new), players=headcounts.c.players + 1):
        await tx.insert(headcounts, score=new, players=1, **key._asdict())


async def withdraw(tx: Transaction, player_ids: Sequence[int]) -> None:
    """Take players off every board. Call it before deleting them."""
    theirs = scores.c.player_id.in_(player_ids)
    for row in await tx.all(select(scores).where(theirs)):
        await _leave(tx, BoardKey(row.server_id, row.board, row.season), row.score)
    await tx.delete(scores, theirs)


async def players_on(tx: Transaction, key: BoardKey, *, above: int | None = None) -> int:
    better = [] if above is None else [headcounts.c.score > above]
    return int(await tx.value(select(func.sum(headcounts.c.players)).where(*key.within(headcounts), *better)) or 0)


async def score_at(tx: Transaction, key: BoardKey, place: int) -> int | None:
    """The score in that place, counted from 0."""
    reached = func.sum(headcounts.c.players).over(order_by=headcounts.c.score.desc(), rows=(None, 0))
    running = select(headcounts.c.score, reached.label("reached")).where(*key.within(headcounts)).subquery()
    score: int | None = await tx.value(select(func.max(running.c.score)).where(running.c.reached > place))
    return score


async def _leave(tx: Transaction, key: BoardKey, score: int) -> None:
    if not await tx.delete(headcounts, *_holding(key, score), headcounts.c.players == 1):
        await tx.update(headcounts, *_holding(key, score), players=headcounts.c.players - 1)


def _holding(key: BoardKey, score: int) -> list[ColumnElement[bool]]:
    return [*key.within(headcounts), headcounts.c.score == score]
