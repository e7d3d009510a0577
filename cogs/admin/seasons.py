"""Ending a season by hand."""

from cogs.admin.arena_group import arena
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.boards.season import end_question, ended_screen
from engine.game.admin import seasons
from engine.game.seasons import hall_of_fame, podium


class SeasonCommands(Feature):
    @arena.command()
    async def season(self, interaction: Interaction) -> None:
        """Admins: end the season and begin the next"""
        await self.ask_to_end(Context(interaction))

    @on_press("season_end")
    async def ask_to_end(self, ctx: Context) -> None:
        await ctx.show(end_question(ctx.t, await podium.read_standings(self.game, ctx.who.server_id)))

    @on_press("confirm:season")
    async def confirm_season(self, ctx: Context, ending: int, shown: int = 0) -> None:
        if not await seasons.end_by_hand(self.game, ctx.who, ending, shown):
            standings = await podium.read_standings(self.game, ctx.who.server_id)
            return await ctx.show(end_question(ctx.t, standings, again=True))
        async with self.game.scope(ctx.who.server_id) as scope:
            (ended,) = await hall_of_fame.past(scope, [ending])
        screen = ended_screen(ctx.t, ended)
        screen.pings, screen.footer = (), "" if scope.server.announce_channel_id else ctx.t("season.unannounced")
        return await ctx.show(screen)
