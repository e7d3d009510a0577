"""Leaderboards. A banned member's scores are kept and counted, and left out as a board is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, select

from engine.game.core.context import Game, Scope, Who
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.rankings import score_counts
from engine.game.rankings.board_kinds import stored_as
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables import bans, players, scores
from engine.storage.transaction import Transaction

_BEST_FIRST = (scores.c.score.desc(), scores.c.player_id.asc())
_NAMED = (
    select(scores, players.c.user_id, players.c.name)
    .join(players)
    .where(scores.c.board == bindparam("board"), scores.c.season == bindparam("season"))
)
_OWN = _NAMED.where(players.c.server_id == bindparam("server_id"), players.c.user_id == bindparam("user_id"))
# As a join, SQLite walks every player of the server.
_BANNED = select(players.c.id).where(
    players.c.server_id == bindparam("server_id"),
    players.c.user_id.in_(select(bans.c.user_id).where(bans.c.server_id == bindparam("server_id"))),
)
_BANNED_SPOTS = select(scores.c.score, scores.c.player_id).where(
    scores.c.player_id.in_(_BANNED), scores.c.board == bindparam("board"), scores.c.season == bindparam("season")
)
_SHOWN = _NAMED.where(
    scores.c.server_id == bindparam("server_id"), scores.c.player_id.not_in(_BANNED.correlate(None))
).limit(bindparam("most"))
_BEST = _SHOWN.order_by(*_BEST_FIRST)
# Each way from a spot is two seeks in the index: among those who tie with it, then beyond them.
_TIED = _SHOWN.where(scores.c.score == bindparam("score"))
_DOWN_FROM = (
    _TIED.where(scores.c.player_id >= bindparam("player_id")).order_by(scores.c.player_id),
    _BEST.where(scores.c.score < bindparam("score")),
)
_UP_FROM = (
    _TIED.where(scores.c.player_id < bindparam("player_id")).order_by(scores.c.player_id.desc()),
    _SHOWN.where(scores.c.score > bindparam("score")).order_by(scores.c.score, scores.c.player_id.desc()),
)
_HOLDER = (
    select(scores.c.player_id)
    .where(*score_counts.on_board(scores), scores.c.score == bindparam("score"))
    .offset(bindparam("skipped"))
    .limit(1)
)
_HOLDER_FROM_FIRST = _HOLDER.order_by(scores.c.player_id)
_HOLDER_FROM_LAST = _HOLDER.order_by(scores.c.player_id.desc())


class _Spot(NamedTuple):
    """Where someone is in a board's order."""

    score: int
    player_id: int

    def is_before(self, other: "_Spot") -> bool:
        return (-self.score, self.player_id) < (-other.score, other.player_id)


class _Score(NamedTuple):
    user_id: int
    name: str
    score: int
    wins: int
    losses: int
    draws: int
    provisional: bool
    kept_rating: int | None
    player_id: int


class Standing(NamedTuple):
    rank: int
    user_id: int
    name: str
    score: int
    wins: int
    losses: int
    draws: int
    provisional: bool = False
    kept_rating: int | None = None
    """The rating of an idle member, whose `score` is only where they are listed."""


@dataclass(frozen=True, slots=True)
class Board:
    page: Page[Standing]
    own: Standing | None


async def read_kind(
    game: Game, who: Who, kind: str, key: str, page: int = 1, season: int | None = None, *, around: bool = False
) -> Board:
    """Equal scores share a rank. The season is the server's own if left out.

    `around` lists the places on either side of the member, if they have one, in place of a page. The member's stored
    name is brought up to date as well.
    """
    found = await _read(game, who, kind, key, page, season, around)
    if found.own:
        stored = found.own.name
    else:
        async with game.scope(who.server_id) as scope:
            player = await scope.find_player(who.user_id)
        stored = player.name if player else who.name
    await game.keep_name(who, stored)
    renamed = found.own and who.name and who.name != stored
    return await _read(game, who, kind, key, page, season, around) if renamed else found


async def best(scope: Scope, key: BoardKey, most: int) -> tuple[list[Standing], int]:
    """The first places, and how many there are in all."""
    rows = await scope.tx.all(_Score, _BEST, most=most, **key._asdict())
    hidden = await scope.tx.all(_Spot, _BANNED_SPOTS, **key._asdict())
    total, _ = await score_counts.players_on(scope.tx, key, above=0)
    ranks: dict[int, int] = {}
    return [_standing(ranks.setdefault(row.score, at), row) for at, row in enumerate(rows, 1)], total - len(hidden)


async def _read(game: Game, who: Who, kind: str, played: str, page: int, season: int | None, around: bool) -> Board:
    async with game.scope(who.server_id) as scope:
        tx, key = scope.tx, stored_as(scope, kind, played, season)
        banned = scope.server.banned
        hidden = await tx.all(_Spot, _BANNED_SPOTS, **key._asdict()) if banned else []

        def hidden_above(score: int) -> int:
            return sum(each.score > score for each in hidden)

        mine = None if who.user_id in banned else await tx.first(_Score, _OWN, user_id=who.user_id, **key._asdict())
        total, better = await score_counts.players_on(tx, key, above=mine.score if mine else 0)
        total -= len(hidden)
        own = _standing(1 + better - hidden_above(mine.score), mine) if mine else None
        page, skipped = locate(page, total)
        if not total:
            return Board(Page([], page, total), own)
        if around and mine:
            start, ahead = _Spot(mine.score, mine.player_id), better
            above, below = await _walk(tx, key, start, _UP_FROM), await _walk(tx, key, start, _DOWN_FROM)
            shown_above = max(PAGE_SIZE // 2 - 1, PAGE_SIZE - len(below))
            rows = [*reversed(above[:shown_above]), *below][:PAGE_SIZE]
        else:
            start, ahead = await _spot_at(tx, key, skipped)
            passed = sum(each.is_before(start) for each in hidden)  # each of them puts the page a place further down
            rows = (await _walk(tx, key, start, _DOWN_FROM, passed + PAGE_SIZE))[passed:]
        beaten_by = await score_counts.ahead_of(tx, key, [row.score for row in rows], start.score, ahead)
        standings = [_standing(1 + beaten_by[row.score] - hidden_above(row.score), row) for row in rows]
        return Board(Page(standings, page, total), own)


async def _spot_at(tx: Transaction, key: BoardKey, place: int) -> tuple[_Spot, int]:
    """Who is in a place, counted from 0 and with the banned, and how many score more."""
    score, ahead, holders = await score_counts.score_at(tx, key, place)
    before, after = place - ahead, ahead + holders - 1 - place
    nearer_end = _HOLDER_FROM_FIRST if before <= after else _HOLDER_FROM_LAST
    return _Spot(score, await tx.value(nearer_end, score=score, skipped=min(before, after), **key._asdict())), ahead


async def _walk(
    tx: Transaction, key: BoardKey, start: _Spot, way: Sequence[Executable], most: int = PAGE_SIZE
) -> list[_Score]:
    """Nearest first, without the banned."""
    rows: list[_Score] = []
    for stretch in way:
        if len(rows) < most:
            rows += await tx.all(_Score, stretch, most=most - len(rows), **start._asdict(), **key._asdict())
    return rows


def _standing(rank: int, row: _Score) -> Standing:
    return Standing(rank, *row[:-1])
