"""A tournament from its start to its prizes. Its alarm rings at the start, and whenever one of its matches changes."""

from collections.abc import Sequence

from sqlalchemy import func, select

from engine.game.admin.audit import record_deletion, record_unasked
from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Scope
from engine.game.core.duel_formats import duel_board, find_format, format_with_key
from engine.game.duels import match_store, matches
from engine.game.duels.match_store import FrozenFormat, Match, State, Terms
from engine.game.economy.wallet import move_coins
from engine.game.rankings.best_scores import best_score, record_best
from engine.game.rankings.boards import CUPS_BOARD
from engine.game.rankings.rating_math import START
from engine.game.tournaments import pairing, round_robin, schedule, store, weekly
from engine.game.tournaments.results import Pair
from engine.game.tournaments.store import (
    DONE,
    FEWEST,
    LAPSED,
    NO_CHANNEL,
    OPEN,
    RUNNING,
    TOO_FEW,
    Bracket,
    Plan,
    Tournament,
)
from engine.storage.tables.boards import scores
from engine.storage.tables.tournaments import entrants

ROLL_CALL = "roll_call"
"""The kind of the notice that `roll_call` answers."""
ROLL_CALL_MS = 2 * 60_000


async def open_sign_up(scope: Scope, name: str, starts_at: int | None, plan: Plan, delay_ms: int = 0) -> Tournament:
    present = {
        "duel_format": await format_to_play(scope, name, plan),
        "language": scope.server.language or plan.language,
    }
    plan = plan.model_copy(update=present | {"roll_ends_at": 0})
    tournament = await store.insert(scope, name, None, plan)
    await notices.post(scope, store.BRACKET, tournament.id, plan.channel_id, language=plan.language, delay_ms=delay_ms)
    if starts_at:
        await set_start(scope, tournament, starts_at)
    elif plan.friendly:
        await set_alarm(scope, scope.alarms.tournament, tournament.id, plan.lapses_at)
    return tournament


async def advance(scope: Scope, subject: str) -> None:
    bracket = await store.read(scope, int(subject))
    tournament = bracket.tournament
    if tournament.status == OPEN and tournament.starts_at:
        if scope.now < tournament.starts_at:
            if 0 < tournament.plan.call_at <= scope.now:
                tournament.plan.call_at = 0
                await weekly.announce(scope, tournament, "soon")
            await set_start(scope, tournament, tournament.starts_at)
        elif tournament.plan.weekly and await _has_lost_channel(scope, tournament):
            await close(scope, tournament, NO_CHANNEL)
        else:
            await (start if len(bracket.entrants) >= FEWEST else _put_off)(scope, bracket)
    elif tournament.status == OPEN and tournament.plan.friendly:
        if scope.now < tournament.plan.lapses_at:
            await set_alarm(scope, scope.alarms.tournament, tournament.id, tournament.plan.lapses_at)
        else:
            await close(scope, tournament, LAPSED)
    elif tournament.status == RUNNING:
        await store.redraw(scope, tournament.id)
        if any(not each.state.ending for each in bracket.matches):
            await notices.touch(scope, store.CALL, tournament.id, store.REDRAW_MS)
        elif tournament.round < bracket.rounds and len(bracket.entrants) - len(bracket.out) > 1:
            await _next_round(scope, bracket)
        else:
            await _await_roll_call(scope, bracket)


async def start(scope: Scope, bracket: Bracket) -> None:
    """Seeds go by rating in its format, and then by who joined first."""
    tournament, plan = bracket.tournament, bracket.tournament.plan
    tournament.status, plan.day = RUNNING, scope.day
    plan.duel_format = await format_to_play(scope, tournament.name, plan)
    rating = select(scores.c.score).filter_by(
        player_id=entrants.c.player_id, board=duel_board(plan.duel_format.key), season=scope.server.season
    )
    field = select(entrants.c.id).filter_by(tournament_id=tournament.id)
    best_first = field.order_by(func.coalesce(rating.scalar_subquery(), START).desc(), entrants.c.id)
    for seed, entrant_id in enumerate(await scope.tx.column(best_first), 1):
        await scope.tx.update(entrants, entrants.c.id == entrant_id, seed=seed)
    await store.save(scope, tournament)
    await (_open_every_match if plan.any_order else _next_round)(scope, await store.read(scope, tournament.id))


async def open_match(
    scope: Scope, bracket: Bracket, slot: int, seeds: Pair, number: int = 0, wait_ms: int = 0
) -> Match:
    """In the present round and for a round's time, unless these are given. One that lacks a side is decided at once."""
    tournament, plan = bracket.tournament, bracket.tournament.plan
    number, wait_ms = number or tournament.round, wait_ms or plan.wait_ms
    first, second = sides = [bracket.seeded(seed) for seed in seeds]
    terms = Terms(
        duel_format=plan.duel_format,
        best_of=plan.best_of,
        strict=True,
        title=tournament.name,
        round=bracket.round_numbered(number),
        may_draw=not plan.knocks_out,
        channel_id=plan.channel_id,
        language=plan.language,
        day=plan.day,
    )
    teams = [each.creature_ids if each else [] for each in sides]
    built = [each.built_team if each else None for each in sides]
    state = State(
        terms=terms,
        teams=teams,
        built=built,
        seeds=seeds,
        slot=slot,
        deadline=scope.now + wait_ms,
        wait_ms=wait_ms,
    )
    player_ids = first.player_id if first else None, second.player_id if second else None
    match = await match_store.insert(scope, state, player_ids, tournament.id, number)
    missing = [side for side, each in enumerate(sides) if not each or each.out]
    if len(missing) == 1 and not all(seeds):
        await match_store.finish(scope, match, 1 - missing[0], "bye")
    elif missing:
        await matches.concede(scope, match, missing)
    else:
        await matches.await_players(scope, match)
    return match


async def call_players(
    scope: Scope, tournament: Tournament, opened: Sequence[Match], *, again: bool = False, after_outage: bool = False
) -> None:
    await notices.close(scope, store.CALL, tournament.id)
    if ready := [each.id for each in opened if not each.state.ending]:
        called = {"tournament": tournament.id, "round": tournament.round, "matches": ready, "again": again}
        called["after_outage"] = after_outage
        await notices.post(
            scope, store.CALL, tournament.id, tournament.channel_id, data=called, language=tournament.plan.language
        )


async def close(scope: Scope, tournament: Tournament, status: str) -> None:
    tournament.status = status
    await store.save(scope, tournament)
    await clear_alarm(scope, scope.alarms.tournament, tournament.id)
    for kind in (store.BRACKET, store.CALL):
        await notices.close(scope, kind, tournament.id)


async def _next_round(scope: Scope, bracket: Bracket) -> None:
    tournament = bracket.tournament
    pairs = pairing.next_pairs(tournament.plan.system, len(bracket.entrants), bracket.results, bracket.out)
    tournament.round += 1
    await store.save(scope, tournament)
    await call_players(scope, tournament, [await open_match(scope, bracket, *each) for each in enumerate(pairs)])
    await _call_roll(scope, tournament, last=False)


async def _open_every_match(scope: Scope, bracket: Bracket) -> None:
    """The one deadline allows a round's time for each rival."""
    tournament, count = bracket.tournament, len(bracket.entrants)
    tournament.round, wait_ms = bracket.rounds, tournament.plan.wait_ms * (count - 1)
    await store.save(scope, tournament)
    opened = [
        await open_match(scope, bracket, slot, seeds, number, wait_ms)
        for number in range(1, bracket.rounds + 1)
        for slot, seeds in enumerate(round_robin.pairs_of(count, number))
        if all(seeds)
    ]
    await call_players(scope, tournament, opened)
    await _call_roll(scope, tournament, last=False)


async def _call_roll(scope: Scope, tournament: Tournament, *, last: bool) -> None:
    """Under the server's id, so that it holds up no channel's messages."""
    await notices.post_once(scope, ROLL_CALL, scope.server.id, {"tournament": tournament.id, "last": last})


async def _await_roll_call(scope: Scope, bracket: Bracket) -> None:
    """If Discord gives no answer, the prizes go by the last that it gave."""
    tournament, plan = bracket.tournament, bracket.tournament.plan
    if bracket.placeable and not plan.roll_ends_at:
        plan.roll_ends_at = scope.now + ROLL_CALL_MS
        await store.save(scope, tournament)
        await _call_roll(scope, tournament, last=True)
    if bracket.placeable and scope.now < (until := min(plan.roll_ends_at, scope.now + ROLL_CALL_MS)):
        await set_alarm(scope, scope.alarms.tournament, tournament.id, until)
    else:
        await finish(scope, bracket)


async def finish(scope: Scope, bracket: Bracket) -> None:
    """Whoever never turned up is out, so the table, the podium and the prizes all pass over them."""
    tournament, plan, season = bracket.tournament, bracket.tournament.plan, scope.server.season
    absent = entrants.c.tournament_id == tournament.id, entrants.c.out == "", ~entrants.c.turned_up
    await scope.tx.update(entrants, *absent, out="absent")
    bracket = await store.read(scope, tournament.id)
    places = pairing.places(plan.system, len(bracket.entrants), bracket.results, bracket.out)
    for seed, prize in pairing.prizes(plan.prize, places).items():
        entrant = bracket.entrants[seed - 1]
        assert entrant.player_id
        await scope.tx.update(entrants, entrants.c.id == entrant.id, place=places[seed], prize=prize)
        player = await scope.for_player_id(entrant.player_id)
        if prize:
            await move_coins(player, prize, "tournament", f"tournament:{tournament.id}")
        if places[seed] == 1 and not plan.friendly:
            await record_best(player, CUPS_BOARD, season, await best_score(player, CUPS_BOARD, season) + 1)
    again = await _next_week(scope, tournament)
    await close(scope, tournament, DONE)
    await notices.post(scope, store.PODIUM, tournament.id, plan.channel_id, language=plan.language, final=True)
    await _post_film(scope, bracket, {seed for seed, place in places.items() if place == 1})
    if again:
        await weekly.carry_over(scope, bracket, await open_sign_up(scope, tournament.name, again, plan))


async def _post_film(scope: Scope, bracket: Bracket, champions: set[int]) -> None:
    """Of the champion's last game in the last round, or in the whole of a round robin. A walkover has none."""
    cup = bracket.tournament
    last = bracket.matches if cup.plan.is_league else bracket.in_round(cup.round)
    finals = (each.state for each in last if champions.intersection(each.state.seeds))
    if games := [battle for each in finals for battle in each.games]:
        told, language = {"battle": max(games), "cup": cup.name, "league": cup.plan.is_league}, cup.plan.language
        await notices.post(scope, store.FINAL_FILM, cup.id, cup.channel_id, data=told, language=language, final=True)


async def _put_off(scope: Scope, bracket: Bracket) -> None:
    """A weekly cup keeps its entrants, and waits a week."""
    tournament = bracket.tournament
    if again := await _next_week(scope, tournament):
        await set_start(scope, tournament, again)
    else:
        await close(scope, tournament, TOO_FEW)
    await weekly.announce(scope, tournament, "put_off" if again else "called_off")


async def set_start(scope: Scope, tournament: Tournament, starts_at: int) -> None:
    if starts_at != tournament.starts_at:
        tournament.starts_at = starts_at
        tournament.plan.call_at = weekly.call_time(scope, tournament)
    await store.save(scope, tournament)
    await set_alarm(scope, scope.alarms.tournament, tournament.id, tournament.plan.call_at or starts_at)


async def format_to_play(scope: Scope, name: str, plan: Plan) -> FrozenFormat:
    """As it stands. Once it is deleted, a weekly cup takes the server's default, and another its last rules."""
    if duel_format := format_with_key(scope, plan.duel_format.key):
        return FrozenFormat.of(duel_format)
    if not plan.weekly:
        return plan.duel_format
    await record_unasked(scope, "deleted.cup_format", name=name)
    return FrozenFormat.of(await find_format(scope, None))


async def _next_week(scope: Scope, tournament: Tournament) -> int | None:
    if not (tournament.plan.weekly and tournament.starts_at) or await _has_lost_channel(scope, tournament):
        return None
    return schedule.following(scope, tournament.plan.weekly, tournament.starts_at)


async def _has_lost_channel(scope: Scope, cup: Tournament) -> bool:
    """Then it stops repeating, which this records."""
    if lost := not await notices.find(scope, store.BRACKET, cup.id):
        await record_deletion(scope, "cup_channel", cup.channel_id)
    return lost
