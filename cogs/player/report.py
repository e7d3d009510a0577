"""Reporting a name, a trade or a fault, from help or from where a member meets it."""

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.menus import picked_number
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.report import Readers, chosen_screen, owner_warning, report_form, sent_screen, topics_screen
from engine.game.core.context import Who
from engine.game.economy import trading
from engine.game.players import reporting, signup
from engine.game.players.reporting import Topic


class Reporting(Feature):
    reach = Reach.EVEN_BANNED

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("report")
    async def choose(self, ctx: Context) -> None:
        started = await signup.has_started(self.game, ctx.who)
        trades = (await trading.history(self.game, ctx.who)).items if started else ()
        await ctx.show(topics_screen(ctx.t, ctx.who.user_id, trades, self.bot.contact))

    @on_press("report:member")
    async def pick_member(self, ctx: Context) -> None:
        await ctx.show(chosen_screen(ctx.t, Topic("name", ctx.picked_member[0].user_id)))

    @on_press("report:trade")
    async def pick_trade(self, ctx: Context) -> None:
        await ctx.show(chosen_screen(ctx.t, Topic("trade", picked_number(ctx))))

    @on_press("report:write")
    async def write(self, ctx: Context, kind: str, about: int, warned: int = 0) -> None:
        """The button opens the form, which comes back here with its answer."""
        topic = Topic(kind, about)
        if not ctx.answers:
            subject = await reporting.check(self.game, ctx.who, topic)
            if subject and subject.user_id == ctx.owner_id and not warned:
                return await ctx.show(owner_warning(ctx.t, topic, self.bot.contact))
            return await self._drafts.open(ctx, report_form(ctx.t, topic, _seen_by(ctx, subject)))
        with self._drafts.reading(ctx) as answers:
            subject = await reporting.send(self.game, ctx.who, topic, answers.get("text", ""))
        readers = _seen_by(ctx, subject)
        return await ctx.show(sent_screen(ctx.t, topic, readers, ctx.who.user_id, ctx.owner_id, self.bot.contact))


def _seen_by(ctx: Context, subject: Who | None) -> Readers:
    return "admins" if not subject else "owner_too" if subject.user_id == ctx.owner_id else "others"
