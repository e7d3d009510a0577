"""/profile: a member's standing at a glance."""

import discord
from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.runtime.user_commands import add_user_command
from cogs.ui.navigation import share_button
from cogs.ui.screen import Button
from cogs.ui.screens.profile import profile_screen
from engine.game.core.refusals import (
    NoOpponent,
)
from engine.game.players import profile


class Profiles(Feature):
    @app_commands.command()
    async def profile(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """See coins, team, ratings and best floors

        Args:
            member: Whose profile; your own if left out
        """
        await self.show(Context(interaction), member)

    async def cog_load(self) -> None:
        add_user_command(self.bot, "user_command.profile", self.show)

    @on_press("profile")
    async def own(self, ctx: Context) -> None:
        await self.show(ctx, None)

    async def show(self, ctx: Context, member: discord.User | None) -> None:
        if member and member.bot:
            raise NoOpponent("duel_bot")
        t, subject = ctx.t, ctx.member(member) if member else ctx.who
        screen = profile_screen(t, subject.name, await profile.read(self.game, ctx.who, subject))
        spending = [Button("daily", t("button.daily"), "🎁"), Button("shop", t("button.shop"), "🛒")]
        screen.rows = [spending if subject == ctx.who else [], [share_button(t, "profile", subject.user_id)]]
        await ctx.show(screen)
