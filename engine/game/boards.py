"""Leaderboards."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Select, select

from engine.game.creatures import COLLECTION_BOARD, EVERY_SEASON
from engine.game.game import DAY_MS, Game, Who
from engine.game.notes import Refusal
from engine.game.paging import PAGE_SIZE, Page, locate
from engine.game.ratings import duel_board
from engine.game.scoring import delve_board, tower_board
from engine.storage.tables import players, scores
from engine.storage.transaction import Record

KINDS = ("duel", "tower", "ascent", "delve", "collection")
_BEST_FIRST = (scores.c.score.desc(), scores.c.player_id.asc())
_WORST_FIRST = (scores.c.score.asc(), scores.c.player_id.desc())


class Standing(NamedTuple):
    rank: int
    user_id: int
    name: str
    score: int
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True, slots=True)
class Board:
    page: Page[Standing]
    own: Standing | None


async def read_kind(game: Game, who: Who, kind: str, ruleset: str, page: int = 1, season: int | None = None) -> Board:
    if season and season > (present := (await game.server(who.server_id)).season):
        raise Refusal("no_such_season", season=present)
    board, season = {
        "duel": (duel_board(ruleset), season),
        "tower": (tower_board(ruleset), season),
        "ascent": (tower_board(ruleset, no_loads=True), season),
        "delve": (delve_board(ruleset), game.clock.now() // DAY_MS),
        "collection": (COLLECTION_BOARD, EVERY_SEASON),
    }[kind]
    return await read_board(game, who, board, page, season)


async def read_board(game: Game, who: Who, board: str, page: int = 1, season: int | None = None) -> Board:
    """Equal scores share a rank. The season is the server's own if left out."""
    async with game.scope(who.server_id) as scope:
        tx, season = scope.tx, scope.server.season if season is None else season
        here = (scores.c.server_id == who.server_id, scores.c.board == board, scores.c.season == season)
        named = select(scores, players.c.user_id, players.c.name).join(players).where(*here[1:])
        mine = await tx.first(named.where(players.c.server_id == who.server_id, players.c.user_id == who.user_id))
        if mine:  # counting either side of the caller gives the rank and the total in one pass
            ahead = await tx.count(scores, *here, scores.c.score > mine.score)
            own, total = _standing(1 + ahead, mine), ahead + await tx.count(scores, *here, scores.c.score <= mine.score)
        else:
            own, total = None, await tx.count(scores, *here)
        page, skipped = locate(page, total)
        ids = await tx.column(_page_of_ids(select(scores.c.player_id).where(*here), skipped, total))
        standings: list[Standing] = []
        for place, row in enumerate(await tx.all(named.where(scores.c.player_id.in_(ids)).order_by(*_BEST_FIRST))):
            if not standings:
                tied = await tx.count(scores, *here, scores.c.score == row.score, scores.c.player_id < row.player_id)
                rank = skipped - tied + 1
            elif row.score < standings[-1].score:
                rank = skipped + place + 1
            standings.append(_standing(rank, row))
        return Board(Page(standings, page, total), own)


def _page_of_ids(ids: Select[Any], skipped: int, total: int) -> Select[Any]:
    """Skips in the index alone, from whichever end of the board is nearer."""
    size = min(PAGE_SIZE, total - skipped)
    below = total - skipped - size
    return ids.order_by(*(_BEST_FIRST if skipped <= below else _WORST_FIRST)).limit(size).offset(min(skipped, below))


def _standing(rank: int, row: Record) -> Standing:
    return Standing(rank, row.user_id, row.name, row.score, row.wins, row.losses, row.draws)
