"""Reminders that a member has asked for. Each is checked again as it is sent, so that none is untrue."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.duels import match_store, presence
from engine.game.economy import energy
from engine.game.tournaments.store import CALL
from engine.storage.tables.goals import ReminderRow, reminders

ENERGY, MATCH = energy.REMINDER, "match"
KINDS = (ENERGY, MATCH)
NOTICE = "reminder"


class Choices(NamedTuple):
    channels: dict[str, int]
    """Where each reminder that is on goes."""
    match_minutes: int


class EnergyCall(NamedTuple):
    user_id: int
    amount: int


class MatchCall(NamedTuple):
    user_id: int
    match_id: int
    terms: match_store.Terms
    deadline: int


async def read(game: Game, who: Who) -> Choices:
    async with game.player_scope(who) as scope:
        return await _choices(scope)


async def turn_on(game: Game, who: Who, kind: str, channel_id: int, language: str) -> Choices:
    _require_known(kind)
    async with game.player_scope(who, write=True) as scope:
        await scope.tx.put(reminders, player_id=scope.player.id, kind=kind, channel_id=channel_id, language=language)
        if kind == ENERGY:
            await energy.time_reminder(scope)
        return await _choices(scope)


async def turn_off(game: Game, who: Who, kind: str) -> Choices:
    _require_known(kind)
    async with game.player_scope(who, write=True) as scope:
        await scope.tx.delete(reminders, *_named(scope.player.id, kind))
        if kind == ENERGY:
            await clear_alarm(scope, scope.alarms.energy_reminder, scope.player.id)
        return await _choices(scope)


async def channel_gone(game: Game, notice: NoticeRow) -> None:
    kind, player_id, _ = notice.subject.split(":")
    async with game.scope(notice.server_id, write=True) as scope:
        await scope.tx.delete(reminders, *_named(int(player_id), kind), reminders.c.channel_id == notice.channel_id)


async def ring_energy(scope: Scope, subject: str) -> None:
    if wanted := await _wanted(scope, int(subject), ENERGY):
        own, row = wanted
        await (_post(scope, row) if _energy_call(own) else energy.time_reminder(own))


async def ring_match(scope: Scope, subject: str) -> None:
    """A member is told once of a deadline, however many of their matches share it."""
    if not (match := await match_store.undecided(scope, int(subject))):
        return
    if scope.now < (due_at := match_store.reminder_at(scope, match.state)):
        await set_alarm(scope, scope.alarms.match_reminder, match.id, due_at)
        return
    call = await notices.find(scope, CALL, match.tournament_id or 0)
    if call and not call.message_id and not call.tries:  # after an outage, the round's own ping is about to go out
        return
    for player_id in filter(None, match.player_ids):
        if (wanted := await _wanted(scope, player_id, MATCH)) and await _match_call(wanted[0], match.id):
            own, row = wanted
            if await own.claim(f"reminded:{match.tournament_id}:{match.state.deadline}"):
                await _post(scope, row, match.id)


async def still_due(game: Game, notice: NoticeRow) -> EnergyCall | MatchCall | None:
    kind, player_id, match_id = notice.subject.split(":")
    async with game.scope(notice.server_id) as scope:
        if not (wanted := await _wanted(scope, int(player_id), kind)):
            return None
        return _energy_call(wanted[0]) if kind == ENERGY else await _match_call(wanted[0], int(match_id))


def _energy_call(scope: PlayerScope) -> EnergyCall | None:
    bar = energy.energy_of(scope)
    return EnergyCall(scope.player.user_id, bar.amount) if bar.amount == bar.limit else None


async def _match_call(scope: PlayerScope, match_id: int) -> MatchCall | None:
    """Not once it has begun, nor for somebody who is there."""
    match = await match_store.undecided(scope, match_id)
    if not match or match.state.begun:
        return None
    state, side = match.state, match.player_ids.index(scope.player.id)
    wanted = scope.now < state.deadline and not presence.who_is_here(scope, state)[side]
    return MatchCall(scope.player.user_id, match.id, state.terms, state.deadline) if wanted else None


async def _wanted(scope: Scope, player_id: int, kind: str) -> tuple[PlayerScope, ReminderRow] | None:
    """A deleted account has no row."""
    if not (row := await scope.tx.first(ReminderRow, select(reminders).where(*_named(player_id, kind)))):
        return None
    own = await scope.for_player_id(player_id)
    return None if own.player.user_id in scope.server.banned else (own, row)


async def _post(scope: Scope, row: ReminderRow, match_id: int = 0) -> None:
    subject = f"{row.kind}:{row.player_id}:{match_id}"
    await notices.post(scope, NOTICE, subject, row.channel_id, language=row.language, final=True)


async def _choices(scope: PlayerScope) -> Choices:
    rows = await scope.tx.all(ReminderRow, select(reminders).filter_by(player_id=scope.player.id))
    return Choices({row.kind: row.channel_id for row in rows}, scope.rules.goals.match_reminder_minutes)


def _require_known(kind: str) -> None:
    if kind not in KINDS:
        raise Refusal("stale")


def _named(player_id: int, kind: str) -> tuple[ColumnElement[bool], ...]:
    return reminders.c.player_id == player_id, reminders.c.kind == kind
