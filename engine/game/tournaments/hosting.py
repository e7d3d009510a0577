"""What admins do with any tournament, and a member with their own friendly."""

from typing import NamedTuple

from sqlalchemy import ColumnElement

from engine.content.matching import spelling
from engine.game.admin.audit import record
from engine.game.core import notices
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import find_format
from engine.game.core.local_time import next_weekly
from engine.game.core.messages import Refusal
from engine.game.creatures.names import tidy_name
from engine.game.duels import match_games, match_store
from engine.game.duels.match_store import FrozenFormat, Match
from engine.game.tournaments import entering, friendlies, rounds, store
from engine.game.tournaments.pairing import System
from engine.game.tournaments.store import (
    CANCELLED,
    FEWEST,
    OPEN,
    RUNNING,
    UNFINISHED,
    Bracket,
    Plan,
    Tournament,
    require_unfinished,
)
from engine.storage.tables.tournaments import matches

MAX_UNFINISHED = 5
LONGEST_NAME = 32
MAX_ROUND_HOURS = 168
MAX_PRIZE = 1_000_000
USUAL_PRIZE = 500
USUAL_DAY, USUAL_HOUR = 5, 18
WEEKLY_ROUND_HOURS = 24


class Wishes(NamedTuple):
    name: str
    format_name: str | None = None
    system: System = "elimination"
    best_of: int = 1
    round_hours: int | None = None
    prize: int = USUAL_PRIZE
    day: int | None = None
    hour: int | None = None
    weekly: bool = False
    friendly: bool = False


async def create(
    game: Game, admin: Who, wishes: Wishes, channel_id: int, language: str, delay_ms: int = 0
) -> Tournament:
    """With a day, an hour or a weekly repeat, it starts by itself."""
    opened = game.player_scope(admin, write=True) if wishes.friendly else game.scope(admin.server_id, write=True)
    async with opened as scope:
        name = await _checked_name(scope, wishes)
        zone, hour = scope.server.time_zone, USUAL_HOUR if wishes.hour is None else wishes.hour
        day = USUAL_DAY if wishes.day is None else wishes.day
        starts_at = None
        if wishes.weekly or wishes.day is not None:
            starts_at = next_weekly(zone, day, hour, scope.now)
        elif wishes.hour is not None:
            starts_at = min(next_weekly(zone, each, hour, scope.now) for each in range(7))
        plan = Plan(
            duel_format=FrozenFormat.of(await find_format(scope, wishes.format_name)),
            system=wishes.system,
            best_of=wishes.best_of,
            round_hours=WEEKLY_ROUND_HOURS * wishes.weekly if wishes.round_hours is None else wishes.round_hours,
            prize=wishes.prize,
            weekly=(day, hour) if wishes.weekly else None,
            channel_id=channel_id,
            language=language,
        )
        if wishes.friendly:
            plan.friendly, plan.host_id, plan.opened_at = True, admin.user_id, scope.now
        else:
            await record(scope, admin, "tournament.create", name=name, coins=wishes.prize)
        return await rounds.open_sign_up(scope, name, starts_at, plan, delay_ms)


async def require_room(game: Game, server_id: int, wishes: Wishes) -> None:
    """Refuses an admin's cup as `create` would, before anything is made for it."""
    async with game.scope(server_id) as scope:
        await _checked_name(scope, wishes)


async def _checked_name(scope: Scope, wishes: Wishes) -> str:
    if not (name := tidy_name(wishes.name, LONGEST_NAME)):
        raise Refusal("name_blank")
    if store.NUMBER.fullmatch(name):
        raise Refusal("tournament_name_number")
    others = await store.newest(scope, UNFINISHED)
    if isinstance(scope, PlayerScope):
        await _check_friendly(scope, wishes)
    else:  # so that no member can take a cup's name or its place
        others = [each for each in others if not each.plan.friendly]
    if any(spelling(each.name) == spelling(name) for each in others):
        raise Refusal("tournament_name_taken", name=name)
    if len(others) >= MAX_UNFINISHED and not wishes.friendly:
        raise Refusal("too_many_tournaments", limit=MAX_UNFINISHED)
    return name


async def weekly_cup(scope: Scope) -> Tournament | None:
    return next((each for each in await store.newest(scope, UNFINISHED) if each.plan.weekly), None)


async def require_room_for_friendly(game: Game, host: Who) -> None:
    async with game.player_scope(host) as scope:
        await friendlies.require_room(scope)


async def start(game: Game, admin: Who, tournament_id: int) -> None:
    async with game.scope(admin.server_id, write=True) as scope:
        bracket = await _unfinished(scope, tournament_id)
        if bracket.tournament.status != OPEN:
            raise Refusal("tournament_begun", name=bracket.tournament.name)
        if len(bracket.entrants) < FEWEST:
            raise Refusal("too_few_entrants", name=bracket.tournament.name, needed=FEWEST, count=len(bracket.entrants))
        await _audit(scope, admin, bracket.tournament, "start")
        await rounds.start(scope, bracket)


async def cancel(game: Game, admin: Who, tournament_id: int) -> Tournament:
    """No prize is paid, and a weekly cup stops repeating."""
    async with game.scope(admin.server_id, write=True) as scope:
        tournament = (await _unfinished(scope, tournament_id)).tournament
        await _drop_matches(scope, tournament_id, ~matches.c.done)
        await _audit(scope, admin, tournament, "cancel")
        await rounds.close(scope, tournament, CANCELLED)
        return tournament


async def disqualify(game: Game, admin: Who, tournament_id: int, entrant_id: int) -> tuple[Tournament, str]:
    """Returns the entrant's name too."""
    async with game.scope(admin.server_id, write=True) as scope:
        bracket = await _unfinished(scope, tournament_id)
        entrant = next((each for each in bracket.entrants if each.id == entrant_id and not each.out), None)
        if not (entrant and entrant.player_id and entrant.user_id):
            raise Refusal("stale")
        await entering.remove(scope, bracket.tournament, entrant.id, entrant.player_id, "disqualified")
        member = Who(admin.server_id, entrant.user_id, entrant.name)
        await _audit(scope, admin, bracket.tournament, "disqualify", member)
        return bracket.tournament, entrant.name


def replayable(bracket: Bracket) -> list[Match]:
    """The matches that have had a game and can be played again, the latest round's first."""
    fought = [each for each in bracket.matches if each.state.begun and not _why_it_stands(bracket, each)]
    return sorted(fought, key=lambda each: -each.round)


async def replay(game: Game, admin: Who, tournament_id: int, match_id: int) -> None:
    """From 0–0, with a new deadline. A later round that nobody has begun is paired again afterwards."""
    async with game.scope(admin.server_id, write=True) as scope:
        bracket = await _unfinished(scope, tournament_id)
        if not (old := next((each for each in bracket.matches if each.id == match_id), None)):
            raise Refusal("stale")
        if reason := _why_it_stands(bracket, old):
            raise Refusal(reason)
        tournament = bracket.tournament
        undone, wait_ms, tournament.plan.roll_ends_at = matches.c.id == old.id, tournament.plan.wait_ms, 0
        if tournament.plan.any_order:  # it has as long as the others
            wait_ms = max(wait_ms, *(each.state.deadline - scope.now for each in bracket.matches))
        else:
            undone, tournament.round = undone | (matches.c.round > old.round), old.round
        await _drop_matches(scope, tournament_id, undone)
        await store.save(scope, tournament)
        fresh = await rounds.open_match(scope, bracket, old.state.slot, old.state.seeds, old.round, wait_ms)
        await rounds.call_players(scope, tournament, [fresh], again=True)
        await record(scope, admin, "tournament.replay", name=tournament.name, number=old.round)


async def move(game: Game, admin: Who, tournament_id: int, channel_id: int) -> None:
    """Its message and its games go to this channel. The caller posts the message as its reply.

    A call that the old channel does not show goes too, or its players would never hear of their matches.
    """
    async with game.scope(admin.server_id, write=True) as scope:
        bracket = await _unfinished(scope, tournament_id)
        plan = bracket.tournament.plan
        plan.channel_id = channel_id
        await store.save(scope, bracket.tournament)
        for match in (each for each in bracket.matches if not each.state.ending):
            match.state.terms.channel_id = channel_id
            await match_store.save(scope, match)
        await notices.post(
            scope, store.BRACKET, tournament_id, channel_id, language=plan.language, delay_ms=notices.REPLYING_MS
        )
        call = await notices.find(scope, store.CALL, tournament_id)
        if not (call and call.message_id):
            waiting = [each for each in bracket.matches if not each.state.begun]
            await rounds.call_players(scope, bracket.tournament, waiting)


async def _check_friendly(scope: PlayerScope, wishes: Wishes) -> None:
    if wishes.prize or wishes.weekly:
        raise Refusal("friendly_has_no_prize")
    if (wishes.round_hours or 0) > friendlies.MAX_ROUND_HOURS:
        raise Refusal("friendly_too_slow", limit=friendlies.MAX_ROUND_HOURS)
    await friendlies.require_room(scope)


async def _audit(scope: Scope, actor: Who, tournament: Tournament, deed: str, member: Who | None = None) -> None:
    """The log is of what admins do, and no member may flood it."""
    if actor.user_id != tournament.plan.host_id:
        await record(scope, actor, f"tournament.{deed}", member, name=tournament.name)


async def _drop_matches(scope: Scope, tournament_id: int, which: ColumnElement[bool]) -> None:
    dropped = await match_store.read(scope, matches.c.tournament_id == tournament_id, which)
    await scope.tx.delete(matches, matches.c.tournament_id == tournament_id, which)
    for match in dropped:
        if not match.state.ending:
            await match_games.stop_game(scope, match)


async def _unfinished(scope: Scope, tournament_id: int) -> Bracket:
    bracket = await store.read(scope, tournament_id)
    require_unfinished(bracket.tournament)
    return bracket


def _why_it_stands(bracket: Bracket, match: Match) -> str | None:
    built_on = any(each.round > match.round and each.state.begun for each in bracket.matches)
    if bracket.tournament.status != RUNNING or (built_on and not bracket.tournament.plan.any_order):
        return "too_late_to_replay"
    return "rival_withdrawn" if bracket.out & {*match.state.seeds} else None
