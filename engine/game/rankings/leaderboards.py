"""Leaderboards. A banned member's scores are kept and counted, and left out as a board is read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from engine.game.core.context import Game, Scope, Who
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.rankings import score_counts
from engine.game.rankings.board_kinds import stored_as
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables import bans, players, scores

_BEST_FIRST = (scores.c.score.desc(), scores.c.player_id.asc())
_NAMED = (
    select(scores, players.c.user_id, players.c.name)
    .join(players)
    .where(scores.c.board == bindparam("board"), scores.c.season == bindparam("season"))
)
_OWN = _NAMED.where(players.c.server_id == bindparam("server_id"), players.c.user_id == bindparam("user_id"))
_LISTED = _NAMED.where(scores.c.player_id.in_(bindparam("listed"))).order_by(*_BEST_FIRST)
# As a join, SQLite walks every player of the server.
_BANNED = select(players.c.id).where(
    players.c.server_id == bindparam("server_id"),
    players.c.user_id.in_(select(bans.c.user_id).where(bans.c.server_id == bindparam("server_id"))),
)
_BANNED_SCORES = select(scores.c.score).where(
    scores.c.player_id.in_(_BANNED), scores.c.board == bindparam("board"), scores.c.season == bindparam("season")
)
# Picking ids first skips those who tie with the page's first row in the index alone.
_PAGE_IDS = (
    select(scores.c.player_id)
    .where(*score_counts.on_board(scores), scores.c.score <= bindparam("top"))
    .order_by(*_BEST_FIRST)
    .offset(bindparam("tied"))
    .limit(PAGE_SIZE)
)
_UNBANNED_PAGE_IDS = _PAGE_IDS.where(scores.c.player_id.not_in(_BANNED))
_TIED_AHEAD = select(func.count()).where(
    *score_counts.on_board(scores), scores.c.score == bindparam("score"), scores.c.player_id < bindparam("player_id")
)
_UNBANNED_TIED_AHEAD = _TIED_AHEAD.where(scores.c.player_id.not_in(_BANNED))
_BEST = (
    _NAMED.where(scores.c.server_id == bindparam("server_id"), scores.c.player_id.not_in(_BANNED.correlate(None)))
    .order_by(*_BEST_FIRST)
    .limit(bindparam("most"))
)


class _Score(NamedTuple):
    user_id: int
    name: str
    score: int
    wins: int
    losses: int
    draws: int
    provisional: bool
    kept_rating: int | None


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
    """`around` lists the places on either side of the member, if they have one, in place of a page."""
    return await _read_named(game, who, lambda scope: stored_as(scope, kind, key, season), page, around)


async def read_board(game: Game, who: Who, board: str, page: int = 1, season: int | None = None) -> Board:
    """Equal scores share a rank. The season is the server's own if left out."""

    def key_in(scope: Scope) -> BoardKey:
        return BoardKey(who.server_id, board, scope.server.season if season is None else season)

    return await _read_named(game, who, key_in, page, False)


async def best(scope: Scope, key: BoardKey, most: int) -> tuple[list[Standing], int]:
    """The first places, and how many there are in all."""
    rows = await scope.tx.all(_Score, _BEST, most=most, **key._asdict())
    hidden = await scope.tx.column(_BANNED_SCORES, **key._asdict())
    total, _ = await score_counts.players_on(scope.tx, key, above=0)
    ranks: dict[int, int] = {}
    return [_standing(ranks.setdefault(row.score, at), row) for at, row in enumerate(rows, 1)], total - len(hidden)


async def _read_named(game: Game, who: Who, key_in: Callable[[Scope], BoardKey], page: int, around: bool) -> Board:
    """Brings the member's stored name up to date as well."""
    found = await _read(game, who, key_in, page, around)
    if found.own:
        stored = found.own.name
    else:
        async with game.scope(who.server_id) as scope:
            player = await scope.find_player(who.user_id)
        stored = player.name if player else who.name
    await game.keep_name(who, stored)
    renamed = found.own and who.name and who.name != stored
    return await _read(game, who, key_in, page, around) if renamed else found


async def _read(game: Game, who: Who, key_in: Callable[[Scope], BoardKey], page: int, around: bool) -> Board:
    async with game.scope(who.server_id) as scope:
        tx, key = scope.tx, key_in(scope)
        banned = scope.server.banned
        hidden: list[int] = await tx.column(_BANNED_SCORES, **key._asdict()) if banned else []

        def hidden_above(score: int) -> int:
            return sum(each > score for each in hidden)

        mine = None if who.user_id in banned else await tx.first(_Score, _OWN, user_id=who.user_id, **key._asdict())
        total, better = await score_counts.players_on(tx, key, above=mine.score if mine else 0)
        total -= len(hidden)
        own = _standing(1 + better - hidden_above(mine.score), mine) if mine else None
        page, skipped = locate(page, total)
        if not total:
            return Board(Page([], page, total), own)
        if around and own and (player := await scope.find_player(who.user_id)):
            tied = _UNBANNED_TIED_AHEAD if hidden else _TIED_AHEAD
            place = own.rank + await tx.value(tied, score=own.score, player_id=player.id, **key._asdict())
            skipped = max(0, min(place - PAGE_SIZE // 2, total - PAGE_SIZE))
        top, ahead = await score_counts.score_at(tx, key, skipped)
        ahead -= hidden_above(top)
        page_ids = _UNBANNED_PAGE_IDS if hidden else _PAGE_IDS
        listed = await tx.column(page_ids, top=top, tied=skipped - ahead, **key._asdict())
        rows = await tx.all(_Score, _LISTED, listed=listed, board=key.board, season=key.season)
        if rows and rows[0].score < top:  # hidden scores pushed the page's start down
            top = rows[0].score
            ahead = (await score_counts.players_on(tx, key, above=top))[1] - hidden_above(top)
        ranks = {top: ahead + 1}
        standings = [_standing(ranks.setdefault(row.score, at), row) for at, row in enumerate(rows, skipped + 1)]
        return Board(Page(standings, page, total), own)


def _standing(rank: int, row: _Score) -> Standing:
    return Standing(rank, *row)
