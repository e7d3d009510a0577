"""/quests: the week's quests, and achievements."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.player.achievements import achievements_screen
from cogs.ui.screens.player.quests import quests_button, quests_screen
from cogs.ui.screens.player.wardrobe import wardrobe_button
from engine.game.goals import quests
from engine.game.players import achievements


class Goals(Feature):
    @app_commands.command()
    async def quests(self, interaction: Interaction) -> None:
        """See this week's quests, your achievements and your reminders"""
        await self.show(Context(interaction))

    @on_press("quests")
    async def show(self, ctx: Context) -> None:
        await ctx.show(quests_screen(ctx.t, await quests.read(self.game, ctx.who)))

    @on_press("quests:collect")
    async def collect(self, ctx: Context) -> None:
        await ctx.show(quests_screen(ctx.t, await quests.collect(self.game, ctx.who)))

    @on_press("achievements")
    async def list_achievements(self, ctx: Context) -> None:
        screen = achievements_screen(ctx.t, await achievements.read(self.game, ctx.who))
        screen.rows = [[quests_button(ctx.t), wardrobe_button(ctx.t)]]
        await ctx.show(screen)
