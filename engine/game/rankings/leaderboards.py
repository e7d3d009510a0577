"""The one order of every board, which a profile's rank and a season's podium also come from.

A banned member's scores are kept and counted, and left out as a board is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, select

from engine.game.core.context import Game, Scope, Who
from engine.game.core.paging import PAGE_SIZE, Page, last_page, locate
from engine.game.rankings import score_counts
from engine.game.rankings.board_kinds import stored_as
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.boards import scores
from engine.storage.tables.players import players
from engine.storage.tables.servers import bans
from engine.storage.transaction import Transaction

_BEST_FIRST = (scores.c.score.desc(), scores.c.player_id.asc())
_PLACED = scores.c.duels_missing == 0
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
    scores.c.player_id.in_(_BANNED),
    scores.c.board == bindparam("board"),
    scores.c.season == bindparam("season"),
    _PLACED,
)
_UNBANNED = _NAMED.where(
    scores.c.server_id == bindparam("server_id"), scores.c.player_id.not_in(_BANNED.correlate(None))
).limit(bindparam("most"))
_UNPLACED = _UNBANNED.where(~_PLACED).order_by(*_BEST_FIRST)
_SHOWN = _UNBANNED.where(_PLACED)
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
    .where(*score_counts.on_board(scores), _PLACED, scores.c.score == bindparam("score"))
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
    duels_missing: int
    player_id: int


class Standing(NamedTuple):
    rank: int | None
    """None while duels are missing."""
    user_id: int
    name: str
    score: int
    wins: int
    losses: int
    draws: int
    duels_missing: int = 0
    player_id: int = 0


@dataclass(frozen=True, slots=True)
class Board:
    page: Page[Standing]
    own: Standing | None
    unplaced: Sequence[Standing] = ()
    """The best of those who still need duels, under the last page."""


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


async def unplaced(scope: Scope, key: BoardKey, most: int) -> list[Standing]:
    return [_standing(None, row) for row in await scope.tx.all(_Score, _UNPLACED, most=most, **key._asdict())]


async def rank_of(scope: Scope, key: BoardKey, user_id: int) -> int | None:
    mine = await scope.tx.first(_Score, _OWN, user_id=user_id, **key._asdict())
    if not mine or user_id in scope.server.banned:
        return None
    _, better = await score_counts.players_on(scope.tx, key, above=mine.score)
    return _rank(mine, better, await _hidden(scope, key))


async def _hidden(scope: Scope, key: BoardKey) -> list[_Spot]:
    return await scope.tx.all(_Spot, _BANNED_SPOTS, **key._asdict()) if scope.server.banned else []


def _rank(row: _Score, better: int, hidden: Sequence[_Spot]) -> int | None:
    """`better` counts the banned too."""
    return None if row.duels_missing else 1 + better - sum(each.score > row.score for each in hidden)


async def _read(game: Game, who: Who, kind: str, played: str, page: int, season: int | None, around: bool) -> Board:
    async with game.scope(who.server_id) as scope:
        tx, key = scope.tx, stored_as(scope, kind, played, season)
        banned, hidden = scope.server.banned, await _hidden(scope, key)
        mine = None if who.user_id in banned else await tx.first(_Score, _OWN, user_id=who.user_id, **key._asdict())
        total, better = await score_counts.players_on(tx, key, above=mine.score if mine else 0)
        total -= len(hidden)
        own = _standing(_rank(mine, better, hidden), mine) if mine else None
        page, skipped = locate(page, total)
        around = around and bool(own and own.rank)
        at_the_end = total <= PAGE_SIZE if around else page == last_page(total)
        waiting = await unplaced(scope, key, PAGE_SIZE) if kind == "duel" and at_the_end else []
        if not total:
            return Board(Page([], page, total), own, waiting)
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
        standings = [_standing(_rank(row, beaten_by[row.score], hidden), row) for row in rows]
        return Board(Page(standings, page, total), own, waiting)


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


def _standing(rank: int | None, row: _Score) -> Standing:
    return Standing(rank, *row)
