"""A member's preferences, and what their reminders say."""

import discord

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from cogs.ui.screens.player.reminders import choices_screen, reminder_screen
from cogs.ui.text import Text
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.goals import reminders
from engine.game.players import stage


class Reminders(Feature):
    @on_press("reminders")
    async def show(self, ctx: Context) -> None:
        await self._show(ctx, await reminders.read(self.game, ctx.who))

    @on_press("prefer_stage")
    async def switch_stage(self, ctx: Context, state: str) -> None:
        await stage.switch(self.game, ctx.who, on=state == "on")
        await self.show(ctx)

    @on_press("reminders:on")
    async def turn_on(self, ctx: Context, kind: str) -> None:
        allowed, in_thread = ctx.interaction.app_permissions, isinstance(ctx.interaction.channel, discord.Thread)
        if not (allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)):
            raise Refusal("reminder_cannot_post")
        chosen = await reminders.turn_on(self.game, ctx.who, kind, ctx.interaction.channel_id or 0, ctx.t.language)
        await self._show(ctx, chosen)

    @on_press("reminders:off")
    async def turn_off(self, ctx: Context, kind: str) -> None:
        await self._show(ctx, await reminders.turn_off(self.game, ctx.who, kind))

    @on_press("reminders:stop", Reach.ANY_CHANNEL)
    async def stop(self, ctx: Context, kind: str, user_id: int) -> None:
        """From the reminder itself, which everybody in its channel can press."""
        if user_id != ctx.who.user_id:
            raise Refusal("reminder_not_yours")
        await reminders.turn_off(self.game, ctx.who, kind)
        await ctx.update(Screen(body=ctx.t(f"reminder.stopped.{kind}")))

    @draws_notice(reminders.NOTICE, if_deleted=reminders.channel_gone)
    async def remind(self, t: Text, notice: NoticeRow) -> Screen | None:
        call = await reminders.still_due(self.game, notice)
        return reminder_screen(t, call) if call else None

    async def _show(self, ctx: Context, chosen: reminders.Choices) -> None:
        await ctx.show(choices_screen(ctx.t, chosen, await stage.read(self.game, ctx.who)))
