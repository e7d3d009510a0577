"""Learning of members' reports, reading them and closing them."""

import contextlib

from cogs.runtime.access import AS_ADMIN
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.runtime.throttle import Allowance, Rate
from cogs.ui import delivery
from cogs.ui.screens.admin.reports import reminder_screen, reports_screen
from engine.errors import Unavailable
from engine.game.admin import reports

REMINDERS = Rate(1, 1 / 3600)


class Reports(Feature):
    reach = Reach.EVEN_BANNED
    admins_only = True

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._reminders = Allowance(bot.game.clock, REMINDERS)

    @Feature.listener("on_app_command_completion")
    async def remind(self, interaction: Interaction, _command: object) -> None:
        """Privately, after an admin's command. The timing of a note in a channel could give the reporter away."""
        if not interaction.extras.get(AS_ADMIN):
            return
        with contextlib.suppress(Unavailable, *DELIVERY_ERRORS):  # the hub and their home screen still tell
            ctx = Context(interaction)
            count = await reports.waiting(self.game, ctx.who, owner=ctx.is_owner)
            if count and self._reminders.take((ctx.who.server_id, ctx.who.user_id)):
                parcel = delivery.Parcel(reminder_screen(ctx.t, count))
                await delivery.follow_up(self.bot, interaction.token, parcel, private=True)

    @on_press("reports")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await self._show(ctx, page)

    @on_press("reports:close", spends=True, steers=True)
    async def close(self, ctx: Context, report_id: int, page: int) -> None:
        """The next report takes its place, and a second tap must not close that one unread."""
        await reports.close(self.game, ctx.who, report_id, owner=ctx.is_owner)
        await self._show(ctx, page, ctx.t("reports.closed"))

    async def _show(self, ctx: Context, page: int, news: str | None = None) -> None:
        await ctx.show(reports_screen(ctx.t, await reports.read(self.game, ctx.who, page, owner=ctx.is_owner), news))
