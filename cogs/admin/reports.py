"""Reading and closing members' reports."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.admin.reports import reports_screen
from engine.game.admin import reports


class Reports(Feature):
    reach = Reach.EVEN_BANNED
    admins_only = True

    @on_press("reports")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(reports_screen(ctx.t, await reports.read(self.game, ctx.who, page)))

    @on_press("reports:close", spends=True, steers=True)
    async def close(self, ctx: Context, report_id: int, page: int) -> None:
        """The next report takes its place, and a second tap must not close that one unread."""
        await reports.close(self.game, ctx.who, report_id)
        await ctx.show(reports_screen(ctx.t, await reports.read(self.game, ctx.who, page), ctx.t("reports.closed")))
