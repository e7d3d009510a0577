"""/profile: a member's standing at a glance."""

import discord
from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.runtime.user_commands import add_user_command
from cogs.ui.format_names import format_name
from cogs.ui.navigation import share_button
from cogs.ui.screen import Button, Menu, Option
from cogs.ui.screens.player.profile import chartable, profile_screen
from cogs.ui.screens.player.wardrobe import wardrobe_button
from cogs.ui.screens.report import report_button
from engine.game.core.context import Who
from engine.game.core.refusals import NoOpponent
from engine.game.players import profile
from engine.game.players.reporting import Topic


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

    @on_press("rating_chart")
    async def chart(self, ctx: Context, user_id: int) -> None:
        await self._show(ctx, ctx.who if user_id == ctx.who.user_id else Who(ctx.who.server_id, user_id), ctx.values[0])

    async def show(self, ctx: Context, member: discord.User | None) -> None:
        if member and member.bot:
            raise NoOpponent("duel_bot")
        await self._show(ctx, ctx.member(member) if member else ctx.who)

    async def _show(self, ctx: Context, subject: Who, chart: str = "") -> None:
        t, shown = ctx.t, await profile.read(self.game, ctx.who, subject)
        screen = profile_screen(t, subject.name or shown.name, shown, chart)
        spending = [Button("daily", t("button.daily"), "🎁"), Button("shop", t("button.shop"), "🛒")]
        visiting = [Button(f"visit:{subject.user_id}", t("button.collection"), "🗂️")]
        visiting.append(report_button(t, Topic("name", subject.user_id)))
        own = [spending, [Button("achievements", t("achievement.button"), "🏅")], [wardrobe_button(t)]]
        screen.rows = [*(own if subject == ctx.who else [visiting]), [share_button(t, "profile", subject.user_id)]]
        if len(choices := chartable(shown)) > 1:
            options = [
                Option(key, format_name(t, key, shown.ratings[key].name), chosen=key == chart) for key in choices
            ]
            screen.rows.insert(0, [Menu(f"rating_chart:{subject.user_id}", t("rating.other_chart"), options)])
        await ctx.show(screen)
