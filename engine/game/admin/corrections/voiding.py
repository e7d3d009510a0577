"""Voiding a member's rated duels of the season, or those with one rival. Each side loses what they moved."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from engine.game.admin.audit import record
from engine.game.admin.corrections.plans import Answer, mark_of
from engine.game.admin.records import rivals
from engine.game.admin.records.parties import Party, parties, scope_of
from engine.game.core import corrections
from engine.game.core.context import Game, Scope, Who
from engine.game.core.corrections import Correction
from engine.game.core.duel_formats import duel_board
from engine.game.core.messages import Refusal
from engine.game.rankings.boards import streak_board, wins_board
from engine.game.rankings.places import DUELS_TO_PLACE
from engine.game.rankings.score_counts import BoardKey, drop_score, put_rating, put_score
from engine.storage.tables.boards import ScoreRow, scores
from engine.storage.tables.ratings import rating_changes

_PAST = rating_changes.c
_LOWER_LATER_RATINGS = (
    rating_changes.update()
    .where(_PAST.player_id == bindparam("who"), _PAST.board == bindparam("on"), _PAST.season == bindparam("when"))
    .where(_PAST.id > bindparam("after"))
    .values(rating=_PAST.rating - bindparam("moved"))
)


class _Step(NamedTuple):
    id: int
    player_id: int
    opponent_id: int | None
    board: str
    won: bool
    fought: bool
    change: int


class Voiding(NamedTuple):
    member: Party
    rival: Party | None
    """None for all of them."""
    duels: int
    points: list[tuple[Party, int]]
    """What each gains, in all formats together: the member, then their rivals from the one who gains most."""
    unrecorded: int
    """Duels from before opponents were recorded, which stay."""
    mark: str


async def preview(game: Game, member: Who, rival: Who | None = None) -> Voiding:
    async with game.scope(member.server_id) as scope:
        return (await _plan(scope, member, rival))[0]


async def void_duels(
    game: Game, admin: Who, member: Who, mark: str, channel_id: int = 0, reason: str = "", rival: Who | None = None
) -> Answer[Voiding]:
    async with game.scope(admin.server_id, write=True) as scope:
        plan, steps = await _plan(scope, member, rival)
        if plan.mark != mark:
            return Answer(plan, False)
        await _take_back(scope, plan, steps)
        made = [Correction(who.id, "void", "points", gain) for who, gain in plan.points]
        await corrections.tell(scope, made, channel_id, reason)
        action = "corrected.voided_rival" if rival else "corrected.voided"
        await record(scope, admin, action, plan.member.who(scope), count=plan.duels, season=scope.server.season)
        return Answer(plan, True)


async def _plan(scope: Scope, member: Who, rival: Who | None) -> tuple[Voiding, list[_Step]]:
    party = Party.of(await scope_of(scope, member))
    other = Party.of(await scope_of(scope, rival)) if rival else None
    query = select(*_PAST[_Step._fields]).where(_between(party, other), rivals.this_seasons_duels(scope))
    steps = await scope.tx.all(_Step, query.order_by(_PAST.id))
    if not (duels := sum(each.player_id == party.id for each in steps)):
        raise Refusal("nothing_to_void_with" if rival else "nothing_to_void", name=party.name)
    gains = Counter[int]()
    for each in steps:
        gains[each.player_id] -= each.change
    named = await parties(scope, gains)
    points = [(named[each], gains[each]) for each in sorted(gains, key=lambda each: (each != party.id, -gains[each]))]
    played = sum(map(rivals.duels_in, (await rivals.ratings_of(scope, party.id)).values()))
    recorded = sum(each.duels for each in await rivals.tallies(scope, [party.id]))
    return Voiding(party, other, duels, points, played - recorded, mark_of([each.id for each in steps])), steps


def _between(member: Party, rival: Party | None) -> ColumnElement[bool]:
    """Both sides of each duel."""
    if rival:
        return _PAST.player_id.in_((member.id, rival.id)) & _PAST.opponent_id.in_((member.id, rival.id))
    return (_PAST.player_id == member.id) | (_PAST.opponent_id == member.id)


async def _take_back(scope: Scope, plan: Voiding, steps: Sequence[_Step]) -> None:
    season = scope.server.season
    await scope.tx.delete(rating_changes, _between(plan.member, plan.rival), rivals.this_seasons_duels(scope))
    if moved := [each for each in steps if each.change]:
        rows = [{"who": e.player_id, "on": e.board, "when": season, "after": e.id, "moved": e.change} for e in moved]
        await scope.tx.run(_LOWER_LATER_RATINGS, rows)
    voided: dict[tuple[int, str], list[_Step]] = defaultdict(list)
    # A loss and a draw may be stored alike, but the winner's side tells them apart.
    losses = Counter((each.opponent_id, each.board) for each in steps if each.won)
    for each in steps:
        voided[each.player_id, each.board].append(each)
        losses[each.player_id, each.board] += not each.opponent_id and each.change < 0
    for (player_id, board), theirs in voided.items():
        await _rescore(scope, BoardKey(scope.server.id, board, season), player_id, theirs, losses[player_id, board])


async def _rescore(scope: Scope, key: BoardKey, player_id: int, voided: Sequence[_Step], lost: int) -> None:
    tx, format_key = scope.tx, key.board.removeprefix(duel_board(""))
    wins_key, streak_key = (key._replace(board=board(format_key)) for board in (wins_board, streak_board))
    theirs = select(scores).filter_by(player_id=player_id, season=key.season)
    rows = {row.board: row for row in await tx.all(ScoreRow, theirs)}
    history = select(*_PAST[_Step._fields]).filter_by(player_id=player_id, board=key.board, season=key.season)
    old, kept = rows[key.board], await tx.all(_Step, history.order_by(_PAST.id))
    duels, wins = rivals.duels_in(old) - len(voided), old.wins - sum(each.won for each in voided)
    for each in (wins_key, streak_key, *[key] * (not duels)):
        await drop_score(tx, each, player_id)
    if not duels:
        return
    losses = min(max(0, old.losses - lost), duels - wins)
    missing = max(old.duels_missing, DUELS_TO_PLACE - duels + sum(not each.fought for each in kept))
    rating = old.score - sum(each.change for each in voided)
    await put_rating(tx, key, player_id, old, rating, missing, wins=wins, losses=losses, draws=duels - wins - losses)
    if wins:
        await put_score(tx, wins_key, player_id, None, wins)
    if runs := [len(list(run)) for won, run in itertools.groupby(each.won for each in kept) if won]:
        await put_score(tx, streak_key, player_id, None, max(runs), wins=runs[-1] if kept[-1].won else 0)
