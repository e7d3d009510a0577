"""A tournament from its start to its prizes. Its alarm rings at the start, and whenever one of its matches changes."""

from collections.abc import Sequence

from sqlalchemy import func, select

from engine.game.admin.audit import record_deletion
from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Scope
from engine.game.core.duel_formats import all_formats, duel_board
from engine.game.core.local_time import next_weekly
from engine.game.duels import match_store, matches
from engine.game.duels.match_store import FrozenFormat, Match, State, Terms
from engine.game.economy.wallet import move_coins
from engine.game.rankings.best_scores import best_score, record_best
from engine.game.rankings.boards import CUPS_BOARD
from engine.game.rankings.idle_ratings import RATING
from engine.game.rankings.rating_math import START
from engine.game.tournaments import pairing, store
from engine.game.tournaments.pairing import Pair
from engine.game.tournaments.store import DONE, FEWEST, OPEN, RUNNING, TOO_FEW, Bracket, Plan, Tournament
from engine.storage.tournament_tables import entrants

SIGN_UP_MS = 3_600_000
"""The least time for which a weekly cup's next edition is open."""


async def open_sign_up(scope: Scope, name: str, starts_at: int | None, plan: Plan, delay_ms: int = 0) -> Tournament:
    plan = plan.model_copy(update={"duel_format": await _as_it_stands(scope, plan.duel_format)})
    tournament = await store.insert(scope, name, starts_at, plan)
    await notices.post(scope, "tournament", tournament.id, plan.channel_id, language=plan.language, delay_ms=delay_ms)
    if starts_at:
        await set_alarm(scope, "tournament", tournament.id, starts_at)
    return tournament


async def advance(scope: Scope, subject: str) -> None:
    bracket = await store.read(scope, int(subject))
    tournament = bracket.tournament
    if tournament.status == OPEN and tournament.starts_at:
        if scope.now < tournament.starts_at:
            await set_alarm(scope, "tournament", tournament.id, tournament.starts_at)
        else:
            await (start if len(bracket.entrants) >= FEWEST else _put_off)(scope, bracket)
    elif tournament.status == RUNNING:
        await store.redraw(scope, tournament.id)
        if any(not each.state.ending for each in bracket.matches):
            await notices.touch(scope, "round", tournament.id, store.REDRAW_MS)
        elif tournament.round < bracket.rounds and len(bracket.entrants) - len(bracket.out) > 1:
            await _next_round(scope, bracket)
        else:
            await _finish(scope, bracket)


async def follow_time_zone(scope: Scope, _subject: str) -> None:
    for tournament in await store.newest(scope, store.UNFINISHED):
        if tournament.status == OPEN and tournament.plan.weekly:
            await _set_start(scope, tournament, next_weekly(scope.server.time_zone, *tournament.plan.weekly, scope.now))


async def start(scope: Scope, bracket: Bracket) -> None:
    """Seeds go by rating in its format, and then by who joined first."""
    tournament, plan = bracket.tournament, bracket.tournament.plan
    tournament.status, plan.day = RUNNING, scope.day
    plan.duel_format = await _as_it_stands(scope, plan.duel_format)
    rating = select(RATING).filter_by(
        player_id=entrants.c.player_id, board=duel_board(plan.duel_format.key), season=scope.server.season
    )
    field = select(entrants.c.id).filter_by(tournament_id=tournament.id)
    best_first = field.order_by(func.coalesce(rating.scalar_subquery(), START).desc(), entrants.c.id)
    for seed, entrant_id in enumerate(await scope.tx.column(best_first), 1):
        await scope.tx.update(entrants, entrants.c.id == entrant_id, seed=seed)
    await store.save(scope, tournament)
    await _next_round(scope, await store.read(scope, tournament.id))


async def open_match(scope: Scope, bracket: Bracket, slot: int, seeds: Pair) -> Match:
    """In the tournament's present round. One that lacks a side is decided at once."""
    tournament, plan = bracket.tournament, bracket.tournament.plan
    first, second = sides = [bracket.seeded(seed) for seed in seeds]
    terms = Terms(
        duel_format=plan.duel_format,
        best_of=plan.best_of,
        strict=True,
        title=tournament.name,
        may_draw=plan.system == "swiss",
        channel_id=plan.channel_id,
        language=plan.language,
        day=plan.day,
    )
    teams = [each.creature_ids if each else [] for each in sides]
    state = State(
        terms=terms, teams=teams, seeds=seeds, slot=slot, deadline=scope.now + plan.wait_ms, wait_ms=plan.wait_ms
    )
    player_ids = first.player_id if first else None, second.player_id if second else None
    match = await match_store.insert(scope, state, player_ids, tournament.id, tournament.round)
    missing = [side for side, each in enumerate(sides) if not each or each.out]
    if len(missing) == 1 and not all(seeds):
        await match_store.finish(scope, match, 1 - missing[0], "bye")
    elif missing:
        await matches.concede(scope, match, missing)
    else:
        await set_alarm(scope, "match", match.id, state.deadline)
        if match_store.has_reminders(state):
            await set_alarm(scope, match_store.REMINDER_ALARM, match.id, match_store.reminder_at(scope, state))
    return match


async def call_players(scope: Scope, tournament: Tournament, opened: Sequence[Match], *, again: bool = False) -> None:
    await notices.close(scope, "round", tournament.id)
    if ready := [each.id for each in opened if not each.state.ending]:
        called = {"tournament": tournament.id, "round": tournament.round, "matches": ready, "again": again}
        await notices.post(
            scope, "round", tournament.id, tournament.channel_id, data=called, language=tournament.plan.language
        )


async def close(scope: Scope, tournament: Tournament, status: str) -> None:
    tournament.status = status
    await store.save(scope, tournament)
    await clear_alarm(scope, "tournament", tournament.id)
    for kind in ("tournament", "round"):
        await notices.close(scope, kind, tournament.id)


async def _next_round(scope: Scope, bracket: Bracket) -> None:
    tournament = bracket.tournament
    pairs = pairing.next_pairs(tournament.plan.system, len(bracket.entrants), bracket.results, bracket.out)
    tournament.round += 1
    await store.save(scope, tournament)
    await call_players(scope, tournament, [await open_match(scope, bracket, *each) for each in enumerate(pairs)])


async def _finish(scope: Scope, bracket: Bracket) -> None:
    tournament, plan, season = bracket.tournament, bracket.tournament.plan, scope.server.season
    places = pairing.places(plan.system, len(bracket.entrants), bracket.results, bracket.out)
    for seed, prize in pairing.prizes(plan.prize, places).items():
        entrant = bracket.entrants[seed - 1]
        assert entrant.player_id
        await scope.tx.update(entrants, entrants.c.id == entrant.id, place=places[seed], prize=prize)
        player = await scope.for_player_id(entrant.player_id)
        if prize:
            await move_coins(player, prize, "tournament", f"tournament:{tournament.id}")
        if places[seed] == 1:
            await record_best(player, CUPS_BOARD, season, await best_score(player, CUPS_BOARD, season) + 1)
    again = await _next_week(scope, tournament)
    await close(scope, tournament, DONE)
    await notices.post(scope, "podium", tournament.id, plan.channel_id, language=plan.language, final=True)
    if again:
        await open_sign_up(scope, tournament.name, again, plan)


async def _put_off(scope: Scope, bracket: Bracket) -> None:
    """A weekly cup keeps its entrants, and waits a week."""
    tournament = bracket.tournament
    if again := await _next_week(scope, tournament):
        await _set_start(scope, tournament, again)
    else:
        await close(scope, tournament, TOO_FEW)


async def _set_start(scope: Scope, tournament: Tournament, starts_at: int) -> None:
    tournament.starts_at = starts_at
    await store.save(scope, tournament)
    await set_alarm(scope, "tournament", tournament.id, starts_at)


async def _next_week(scope: Scope, tournament: Tournament) -> int | None:
    """A cup whose channel is gone stops repeating."""
    if not tournament.plan.weekly:
        return None
    if not await notices.find(scope, "tournament", tournament.id):
        await record_deletion(scope, "cup_channel", tournament.channel_id)
        return None
    return next_weekly(scope.server.time_zone, *tournament.plan.weekly, scope.now + SIGN_UP_MS)


async def _as_it_stands(scope: Scope, frozen: FrozenFormat) -> FrozenFormat:
    """A format that has been deleted stays as it last was."""
    return next((FrozenFormat.of(each) for each in await all_formats(scope) if each.key == frozen.key), frozen)
