"""/raid: the week's boss, and the lobby in which members gather against it."""

import dataclasses
import functools

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice, reply_as_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Screen
from cogs.ui.screens.battles import raid as screens
from cogs.ui.text import Text
from engine.game.core import notices
from engine.game.core.context import Game
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.duels.matches import names_of
from engine.game.raids import lobbies, overview, rewards
from engine.game.raids.lobbies import LEFT_BEHIND, LOBBY, Place

LONGEST_ID = 18


class Raids(Feature):
    group = app_commands.Group(name="raid", description="Fight the week's boss together")

    @group.command()
    async def start(self, interaction: Interaction) -> None:
        """Gather members in this channel against the week's boss"""
        await self.gather(Context(interaction))

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See the week's boss, your reward and the best time"""
        await self.week(Context(interaction))

    @on_press("raid")
    async def week(self, ctx: Context) -> None:
        await ctx.show(await self._week_screen(ctx))

    @on_press("raid:help", Reach.ANY_CHANNEL)
    async def explain(self, ctx: Context) -> None:
        """In a new message, so that the member's place stays."""
        await ctx.reply(screens.help_screen(ctx.t))

    @on_press("raid:start")
    async def gather(self, ctx: Context) -> None:
        lobby_id = await lobbies.start(self.game, ctx.who, ctx.interaction.channel_id or 0, ctx.t.language)
        await reply_as_notice(ctx, LOBBY, lobby_id, functools.partial(_public, self.game))
        ctx.expect_panel()

    @on_press("join:raid", Reach.ANY_CHANNEL)
    async def join(self, ctx: Context, lobby_id: int) -> None:
        await self._show_place(ctx, await lobbies.join(self.game, ctx.who, lobby_id))

    @on_press("raid:bring", Reach.ANY_CHANNEL)
    async def bring(self, ctx: Context, lobby_id: int) -> None:
        if not (picked := "".join(ctx.values[:1])).isdecimal() or len(picked) > LONGEST_ID:
            raise Refusal("stale")
        await self._show_place(ctx, await lobbies.bring(self.game, ctx.who, lobby_id, int(picked)))

    @on_press("raid:leave", Reach.ANY_CHANNEL)
    async def leave(self, ctx: Context, lobby_id: int) -> None:
        await lobbies.leave(self.game, ctx.who, lobby_id)
        await ctx.show(Screen(body=ctx.t("raid.left_lobby"), rows=[[screens.raid_button(ctx.t)]]))

    @on_press("begin:raid", Reach.ANY_CHANNEL)
    async def begin(self, ctx: Context, lobby_id: int) -> None:
        live = await lobbies.begin(self.game, ctx.who, lobby_id, ctx.shared_ref())
        ctx.expect_panel()
        await ctx.open_battle(live)

    @on_press("raid:collect")
    async def collect(self, ctx: Context, week: int) -> None:
        creature = await rewards.collect(self.game, ctx.who, week)
        screen = await self._week_screen(ctx)
        told = ctx.t("raid.result.caught", species=plain(creature.name), number=creature.number, level=creature.level)
        await ctx.show(dataclasses.replace(screen, body=f"{told}\n\n{screen.body}"))

    @draws_notice(LOBBY)
    async def lobby(self, t: Text, notice: NoticeRow) -> Screen | None:
        return await _public(self.game, t, notice)

    @draws_notice(LEFT_BEHIND)
    async def left_behind(self, t: Text, notice: NoticeRow) -> Screen | None:
        names = await names_of(self.game, notice.server_id, notices.data_of(notice)["players"])
        listed = ", ".join(plain(each) for each in names if each)
        return Screen(body=t("raid.left_behind", names=listed), colour=WARNING) if listed else None

    async def _week_screen(self, ctx: Context) -> Screen:
        week = await overview.show(self.game, ctx.who, ctx.interaction.channel_id or 0)
        return ctx.with_events(screens.week_screen(ctx.t, week), "raid.", "rewards.xp_factor", "capture.radiant")

    async def _show_place(self, ctx: Context, place: Place) -> None:
        await ctx.show(screens.place_screen(ctx.t, place))
        # Only now can the token carry a follow-up. It is filed under the channel in which the raid will be.
        ref = dataclasses.replace(ctx.shared_ref(), channel_id=place.lobby.row.channel_id)
        self.bot.shown_battles.expect(ctx.who.user_id, ref)


async def _public(game: Game, t: Text, notice: NoticeRow) -> Screen | None:
    if notice.final:
        return screens.closed_screen(t, notices.data_of(notice)["reason"]) if notice.message_id else None
    lobby = await lobbies.look(game, notice.server_id, int(notice.subject))
    return screens.lobby_screen(t, lobby) if lobby else screens.closed_screen(t, "over")
