"""Is anyone playing?"""

from cogs.admin.arena_group import arena
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.admin.activity import activity_screen
from engine.game.admin import activity_report


class ActivityCommands(Feature):
    @arena.command()
    async def activity(self, interaction: Interaction) -> None:
        """Admins: see how much the server has played in the last weeks"""
        await self.show_activity(Context(interaction))

    @on_press("admin_activity")
    async def show_activity(self, ctx: Context) -> None:
        await ctx.show(activity_screen(ctx.t, await activity_report.read(self.game, ctx.who.server_id)))
