"""Whom a member's ratings of this season came from."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, select

from engine.game.admin.records.parties import Party, parties, scope_of
from engine.game.core.context import Game, Scope, Who
from engine.game.core.duel_formats import DuelFormat, formats_of
from engine.game.core.paging import Page, page_of
from engine.storage.tables.boards import ScoreRow, scores
from engine.storage.tables.ratings import rating_changes


class Tally(NamedTuple):
    """One member's side against one rival."""

    player_id: int
    opponent_id: int | None
    duels: int
    wins: int
    points: int


class Source(NamedTuple):
    rival: Party | None
    tally: Tally


class Sources(NamedTuple):
    ratings: list[tuple[DuelFormat, int]]
    rivals: Page[Source]
    """In all formats together, from the one who gave most."""
    unrecorded: int
    """Duels from before opponents were recorded."""


async def read(game: Game, member: Who, page: int = 1) -> Sources:
    async with game.scope(member.server_id) as scope:
        player_id = (await scope_of(scope, member)).player.id
        every, rated = await tallies(scope, [player_id]), await ratings_of(scope, player_id)
        shown = page_of(every, page)
        named = await parties(scope, (each.opponent_id for each in shown.items))
        sources = [Source(named.get(each.opponent_id), each) for each in shown.items]
        ratings = [
            (each, rated[each.board].score) for each in formats_of(scope.server, scope.pack) if each.board in rated
        ]
        unrecorded = sum(map(duels_in, rated.values())) - sum(each.duels for each in every)
        return Sources(ratings, Page(sources, shown.number, shown.total), unrecorded)


async def tallies(scope: Scope, player_ids: Sequence[int]) -> list[Tally]:
    past = rating_changes.c
    points = func.sum(past.change).label("points")
    query = (
        select(past.player_id, past.opponent_id, func.count().label("duels"))
        .add_columns(func.count().filter(past.won).label("wins"), points)
        .where(past.player_id.in_(player_ids), this_seasons_duels(scope))
        .group_by(past.player_id, past.opponent_id)
    )
    return await scope.tx.all(Tally, query.order_by(points.desc(), past.opponent_id))


async def ratings_of(scope: Scope, player_id: int) -> dict[str, ScoreRow]:
    """By board."""
    own = select(scores).filter_by(player_id=player_id, season=scope.server.season)
    return {row.board: row for row in await scope.tx.all(ScoreRow, own.where(scores.c.board.in_(_boards(scope))))}


def this_seasons_duels(scope: Scope) -> ColumnElement[bool]:
    return and_(rating_changes.c.board.in_(_boards(scope)), rating_changes.c.season == scope.server.season)


def duels_in(rating: ScoreRow) -> int:
    return rating.wins + rating.losses + rating.draws


def _boards(scope: Scope) -> list[str]:
    return [each.board for each in formats_of(scope.server, scope.pack)]
