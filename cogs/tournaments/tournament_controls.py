"""The buttons of tournaments, and their messages in the channel."""

import dataclasses
import functools

import discord

from cogs.runtime.access import is_admin, require_admin
from cogs.runtime.audience import audience
from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice, reply_as_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.discord_internals import by_id
from cogs.ui.markup import plain
from cogs.ui.permissions import missing_to_post
from cogs.ui.screen import WARNING, Screen, lines
from cogs.ui.screens.tournaments import league, managing
from cogs.ui.screens.tournaments import tournament as screens
from cogs.ui.screens.tournaments.bracket import match_line
from cogs.ui.screens.tournaments.joined import joined_screen
from cogs.ui.text import Text
from engine.game.core import notices
from engine.game.core.context import Game
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.tournaments import entering, finding, hosting, roll_call
from engine.game.tournaments.hosting import Wishes
from engine.game.tournaments.rounds import ROLL_CALL
from engine.game.tournaments.store import OPEN, Bracket, Tournament, require_unfinished

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


async def _stays_deleted(game: Game, notice: NoticeRow) -> None:
    """Posting a call again would ping its players twice."""


class TournamentControls(Feature):
    reach = Reach.ANY_CHANNEL

    @draws_notice("tournament")
    async def bracket(self, t: Text, notice: NoticeRow) -> Screen:
        return await _public(self.game, t, notice)

    @draws_notice("round", if_deleted=_stays_deleted)
    async def call(self, t: Text, notice: NoticeRow) -> Screen | None:
        if notice.final and not notice.message_id:
            return None
        told = notices.data_of(notice)
        bracket = await finding.look(self.game, notice.server_id, told["tournament"])
        if notice.final:
            return screens.closed_call_screen(t, bracket, told["round"])
        screen = screens.call_screen(t, bracket, told["matches"], again=told["again"])
        if told.get("after_outage"):
            screen.body = lines(t("outage.round"), screen.body)
        return dataclasses.replace(screen, pings=()) if notice.message_id else screen

    @draws_notice("podium")
    async def podium(self, t: Text, notice: NoticeRow) -> Screen:
        return screens.podium_screen(t, await finding.look(self.game, notice.server_id, int(notice.subject)))

    @draws_notice(ROLL_CALL)
    async def call_roll(self, t: Text, notice: NoticeRow) -> None:
        """Asking after one member needs no intent. A fault is raised, so that the notice is tried again."""
        told = notices.data_of(notice)
        which = self.game, notice.server_id, told["tournament"]
        asked = await roll_call.to_ask_after(*which, last=told["last"])
        gone = [each for each in asked if await self._has_left(notice.server_id, each)]
        await roll_call.answered(*which, gone, last=told["last"])

    async def _has_left(self, server_id: int, user_id: int) -> bool:
        try:
            await by_id(self.bot).get_member(server_id, user_id)
        except discord.NotFound as error:
            return error.code in (UNKNOWN_MEMBER, UNKNOWN_USER)
        return False

    @on_press("tournaments")
    async def list_all(self, ctx: Context) -> None:
        known = await finding.listed(self.game, ctx.who.server_id)
        await ctx.show(screens.list_screen(ctx.t, known, admin=await is_admin(ctx)))

    @on_press("tournament_pick")
    async def pick(self, ctx: Context) -> None:
        if not (picked := "".join(ctx.values[:1])).isdecimal():
            raise Refusal("stale")
        await show_tournament(ctx, int(picked))

    @on_press("tournament")
    async def show(self, ctx: Context, tournament_id: int, round: int = 0, _direction: int = 0) -> None:
        await show_tournament(ctx, tournament_id, round)

    @on_press("rivals")
    async def choose_rival(self, ctx: Context, tournament_id: int) -> None:
        bracket = await finding.look(self.game, ctx.who.server_id, tournament_id)
        own = bracket.entrant_of(ctx.who.user_id)
        if not own or own.out or not own.seed or bracket.tournament.is_over:
            raise Refusal("no_match_waiting")
        await ctx.show(league.rivals_screen(ctx.t, bracket, own))

    @on_press("join:tournament")
    async def join(self, ctx: Context, tournament_id: int) -> None:
        await ctx.show(joined_screen(ctx.t, await entering.join(self.game, ctx.who, tournament_id)))

    @on_press("tournament_leave")
    async def leave(self, ctx: Context, tournament_id: int) -> None:
        if await entering.leave(self.game, ctx.who, tournament_id):
            return await ctx.show(Screen(body=ctx.t("tournament.you.left")))
        t, found = ctx.t, (await finding.look(self.game, ctx.who.server_id, tournament_id)).tournament
        ask, label = t("tournament.ask.leave"), t("tournament.button.leave")
        return await ctx.show(managing.question_screen(t, found, ask, f"tournament_leave:{tournament_id}", label))

    @on_press("confirm:tournament_leave")
    async def withdraw(self, ctx: Context, tournament_id: int) -> None:
        await entering.leave(self.game, ctx.who, tournament_id, confirmed=True)
        await ctx.show(Screen(body=ctx.t("tournament.you.left")))

    @on_press("begin:tournament")
    async def start(self, ctx: Context, tournament_id: int) -> None:
        await start_tournament(ctx, tournament_id, "admin_starts_it")

    @on_press("tournament_here", Reach.GAME_CHANNELS)
    async def move(self, ctx: Context, tournament_id: int) -> None:
        await _to_run(ctx, tournament_id)
        await _require_voice(ctx)
        await hosting.move(self.game, ctx.who, tournament_id, ctx.interaction.channel_id or 0)
        await post_as_reply(ctx, tournament_id)

    @on_press("tournament_manage")
    async def manage(self, ctx: Context, tournament_id: int, page: int = 1, _direction: int = 0) -> None:
        bracket = await _to_run(ctx, tournament_id)
        replayable = hosting.replayable(bracket) if await is_admin(ctx) else []
        await ctx.show(managing.manage_screen(ctx.t, bracket, replayable, page))

    @on_press("tournament_cancel")
    async def ask_to_cancel(self, ctx: Context, tournament_id: int) -> None:
        t, found = ctx.t, (await _to_run(ctx, tournament_id)).tournament
        ask = t("tournament.ask.cancel_weekly" if found.plan.weekly else "tournament.ask.cancel")
        label = t("tournament.button.cancel")
        await ctx.show(managing.question_screen(t, found, ask, f"tournament_cancel:{found.id}", label))

    @on_press("tournament_disqualify")
    async def ask_to_disqualify(self, ctx: Context, tournament_id: int) -> None:
        t, bracket = ctx.t, await _to_run(ctx, tournament_id)
        if not (entrant := next((each for each in bracket.entrants if str(each.user_id) in ctx.values), None)):
            raise Refusal("stale")
        found, label = bracket.tournament, t("tournament.button.disqualify")
        ask = t(f"tournament.ask.{'strike_off' if found.status == OPEN else 'disqualify'}", name=plain(entrant.name))
        await ctx.show(managing.question_screen(t, found, ask, f"disqualify:{found.id}:{entrant.id}", label))

    @on_press("tournament_replay")
    async def ask_to_replay(self, ctx: Context, tournament_id: int) -> None:
        await require_admin(ctx)
        t, bracket = ctx.t, await _to_run(ctx, tournament_id)
        if not (match := next((each for each in bracket.matches if str(each.id) in ctx.values), None)):
            raise Refusal("stale")
        found, label = bracket.tournament, t("tournament.button.replay")
        key = "replay" if match.round == found.round or found.plan.any_order else "replay_and_pair"
        ask = t(f"tournament.ask.{key}", match=match_line(t, bracket, match))
        await ctx.show(managing.question_screen(t, found, ask, f"match_replay:{found.id}:{match.id}", label))

    @on_press("confirm:tournament_cancel")
    async def cancel(self, ctx: Context, tournament_id: int) -> None:
        await _to_run(ctx, tournament_id)
        await hosting.cancel(self.game, ctx.who, tournament_id)
        await show_tournament(ctx, tournament_id)

    @on_press("confirm:disqualify")
    async def disqualify(self, ctx: Context, tournament_id: int, entrant_id: int) -> None:
        await _to_run(ctx, tournament_id)
        found, name = await hosting.disqualify(self.game, ctx.who, tournament_id, entrant_id)
        told = ctx.t("tournament.disqualified", name=plain(name))
        await ctx.show(Screen(screens.title(found), told, [[screens.details_button(ctx.t, found)]]))

    @on_press("confirm:match_replay")
    async def replay(self, ctx: Context, tournament_id: int, match_id: int) -> None:
        await require_admin(ctx)  # a host could play on until they won
        await hosting.replay(self.game, ctx.who, tournament_id, match_id)
        await show_tournament(ctx, tournament_id)


async def may_run(ctx: Context, tournament: Tournament) -> bool:
    """Whether this member may start, move or cancel it, and take entrants out."""
    return tournament.plan.host_id == ctx.who.user_id or await is_admin(ctx)


async def open_here(ctx: Context, wishes: Wishes) -> None:
    await _require_voice(ctx)
    channel_id = ctx.interaction.channel_id or 0
    made = await hosting.create(ctx.game, ctx.who, wishes, channel_id, ctx.t.language, notices.REPLYING_MS)
    await post_as_reply(ctx, made.id)
    if warning := await posting_warning(ctx, made):
        await ctx.reply(Screen(body=warning, rows=[[screens.details_button(ctx.t, made)]], colour=WARNING))


async def _require_voice(ctx: Context) -> None:
    """Buttons can be pressed in a channel that is for reading only."""
    allowed, in_thread = ctx.interaction.permissions, isinstance(ctx.interaction.channel, discord.Thread)
    if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages) and not await is_admin(ctx):
        raise Refusal("friendly_not_here")


async def _to_run(ctx: Context, tournament_id: int, refusal: str = "admins_only") -> Bracket:
    bracket = await finding.look(ctx.game, ctx.who.server_id, tournament_id)
    if not await may_run(ctx, bracket.tournament):
        raise Refusal("host_only" if bracket.tournament.plan.friendly else refusal)
    require_unfinished(bracket.tournament)
    return bracket


async def show_tournament(ctx: Context, tournament_id: int, round: int = 0) -> None:
    bracket = await finding.look(ctx.game, ctx.who.server_id, tournament_id)
    screen = screens.own_screen(ctx.t, bracket, ctx.who.user_id, round)
    if not bracket.tournament.is_over and await may_run(ctx, bracket.tournament):
        unposted = not await finding.has_message(ctx.game, ctx.who.server_id, tournament_id)
        elsewhere = ctx.interaction.channel_id != bracket.tournament.channel_id
        managing.add_admin_controls(ctx.t, screen, bracket.tournament, unposted=unposted, elsewhere=elsewhere)
        screen.body = lines(screen.body, await posting_warning(ctx, bracket.tournament))
    await ctx.show(screen)


async def is_for_staff(ctx: Context, channel_id: int) -> bool:
    channel = guild.get_channel_or_thread(channel_id) if (guild := ctx.interaction.guild) else None
    return channel is not None and audience(channel, (await ctx.game.server(channel.guild.id)).admin_role_id) == []


async def posting_warning(ctx: Context, tournament: Tournament) -> str | None:
    """Its message may be a reply, which needs no permission. Its calls and games are not."""
    if await is_for_staff(ctx, tournament.channel_id):
        return ctx.t("tournament.hidden", channel=tournament.channel_id)
    guild = ctx.interaction.guild
    channel = guild.get_channel_or_thread(tournament.channel_id) if guild else None
    missing = channel and missing_to_post(ctx.t, channel)
    return ctx.t("tournament.cannot_post", channel=tournament.channel_id, missing=missing) if missing else None


async def start_tournament(ctx: Context, tournament_id: int, refusal: str = "admins_only") -> None:
    await _to_run(ctx, tournament_id, refusal)
    await hosting.start(ctx.game, ctx.who, tournament_id)
    await show_tournament(ctx, tournament_id)


async def post_as_reply(ctx: Context, tournament_id: int) -> None:
    await reply_as_notice(ctx, "tournament", tournament_id, functools.partial(_public, ctx.game))


async def _public(game: Game, t: Text, notice: NoticeRow) -> Screen:
    return screens.public_screen(t, await finding.look(game, notice.server_id, int(notice.subject)))
