"""Unfinished tournaments follow their server: its time zone, language, formats and channels."""

from sqlalchemy import ColumnElement

from engine.game.admin.audit import record_deletion
from engine.game.core import notices
from engine.game.core.context import Game, Scope
from engine.game.core.duel_formats import format_with_key
from engine.game.duels import match_store
from engine.game.tournaments import rounds, schedule, store
from engine.game.tournaments.store import OPEN, UNFINISHED, Tournament
from engine.storage.tables import timers as timer_tables
from engine.storage.tables.tournaments import matches


async def follow_server(scope: Scope, _subject: str) -> None:
    """One that is under way keeps its rules."""
    for tournament in await store.newest(scope, UNFINISHED):
        plan, starts_at = tournament.plan, tournament.starts_at
        if tournament.status == OPEN:
            plan.duel_format = await rounds.format_to_play(scope, tournament.name, plan)
            if plan.weekly and starts_at and starts_at > scope.now:
                await rounds.set_start(scope, tournament, schedule.on_the_clock(scope, plan.weekly, starts_at))
        elif duel_format := format_with_key(scope, plan.duel_format.key):
            plan.duel_format.name = duel_format.name
        plan.language = scope.server.language or plan.language
        await store.save(scope, tournament)
        await _pass_on(scope, tournament)


async def channel_deleted(game: Game, server_id: int, channel_id: int) -> None:
    """Nearly always no tournament is there, which costs no write."""
    async with game.database.read() as tx:
        if not await tx.count(timer_tables.notices, *_messages_in(server_id, channel_id)):
            return
    async with game.scope(server_id, write=True) as scope:
        await scope.tx.delete(timer_tables.notices, *_messages_in(server_id, channel_id))
        if any(each.plan.weekly and each.channel_id == channel_id for each in await store.newest(scope, UNFINISHED)):
            await record_deletion(scope, "cup_homeless", channel_id)


async def _pass_on(scope: Scope, tournament: Tournament) -> None:
    plan, column = tournament.plan, timer_tables.notices.c
    for match in await match_store.read(scope, matches.c.tournament_id == tournament.id, ~matches.c.done):
        match.state.terms.language, match.state.terms.duel_format.name = plan.language, plan.duel_format.name
        await match_store.save(scope, match)
    for kind in (store.BRACKET, store.CALL):
        if (notice := await notices.find(scope, kind, tournament.id)) and notice.language != plan.language:
            await scope.tx.update(timer_tables.notices, column.id == notice.id, language=plan.language)
            await notices.touch(scope, kind, tournament.id)


def _messages_in(server_id: int, channel_id: int) -> tuple[ColumnElement[bool], ...]:
    column = timer_tables.notices.c
    return column.server_id == server_id, column.kind == store.BRACKET, column.channel_id == channel_id
