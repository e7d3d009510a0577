"""/trade: creatures and coins, with both sides' consent."""

import discord
from discord import app_commands

from cogs.background.offers import post_offer
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.options import Typed, own_creatures
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui import delivery
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Menu, Screen
from cogs.ui.screens.economy.trade import done_screen, history_screen, trade_screen
from cogs.ui.text import Text
from engine.game.coaching import newcomers
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.economy import trading
from engine.game.economy.trading import Trade


class Trades(Feature):
    @app_commands.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def trade(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        creature: Typed | None = None,
        coins: app_commands.Range[int, 0, trading.MAX_COINS] | None = None,
    ) -> None:
        """Trade creatures and coins with a member, or see your past trades

        Args:
            member: Whom to trade with; leave it out for your history
            creature: One of yours to add to the offer, or to take back
            coins: How many coins you offer
        """
        ctx = Context(interaction)
        if not member:
            if creature or coins:
                raise Refusal("trade_with_whom")
            return await self.turn_page(ctx)
        return await self._open(ctx, ctx.member(member), creature, coins)

    @on_press("trade_with")
    async def choose_partner(self, ctx: Context) -> None:
        """Drawn again after a pick: a menu that still shows one does not send it again."""
        menu = Menu("trade_with", ctx.t("trade.pick_member"), (), of_members=True)
        await ctx.show(Screen(body=ctx.t("trade.with_whom"), rows=[[menu]]))
        if ctx.values:
            await self._open(ctx, ctx.picked_member[0])

    async def _open(self, ctx: Context, partner: Who, creature: str | None = None, coins: int | None = None) -> None:
        ctx.require_reader(partner)
        trade = await trading.open_trade(self.game, ctx.who, partner, creature, coins)
        t, (_, channel_id, message_id, _) = _text(ctx, trade), trade.posting
        screen = trade_screen(t, trade)
        if (creature or coins is not None) and message_id and channel_id and channel_id == ctx.interaction.channel_id:
            link = self.bot.get_partial_messageable(channel_id, guild_id=ctx.who.server_id)
            await ctx.reply(Screen(body=ctx.t("trade.amended", link=link.get_partial_message(message_id).jump_url)))
            try:
                parcel = await delivery.wrap(screen, may_attach=False)
                return await delivery.edit_in_channel(self.bot, channel_id, message_id, parcel)
            except DELIVERY_ERRORS:
                return await ctx.update(Screen(body=ctx.t("trade.not_redrawn"), colour=WARNING))
        if not message_id:  # only the opening calls them
            theirs = await ctx.text_for(partner)
            screen.pings, screen.call = [partner.user_id], theirs("trade.call", name=plain(ctx.who.name))
        return await post_offer(ctx, "trade", trade.id, t, screen)

    @on_press("offer")
    async def offer(self, ctx: Context, trade_id: int, side: int) -> None:
        try:
            await _redraw(ctx, await trading.pick_creature(self.game, ctx.who, trade_id, side, int(ctx.values[0])))
        except Refusal:
            if trade := await trading.look(self.game, ctx.who, trade_id):
                await _redraw(ctx, trade)  # a menu that still shows a pick does not send it again
            raise

    @on_press("offer_coins")
    async def offer_coins(self, ctx: Context, trade_id: int, version: int, amount: int) -> None:
        await _redraw(ctx, await trading.add_coins(self.game, ctx.who, trade_id, version, max(0, amount)))

    @on_press("confirm:trade")
    async def confirm(self, ctx: Context, trade_id: int, version: int) -> None:
        trade = await trading.confirm(self.game, ctx.who, trade_id, version)
        benched = {}
        for taker, giver in (trade.traders, trade.traders[::-1]) if trade.done_at else ():
            if taker.user_id and giver.offer.lots:
                who = Who(ctx.who.server_id, taker.user_id, taker.name)
                benched[who.user_id] = await newcomers.settle_in(self.game, who, [lot.id for lot in giver.offer.lots])
        if trade.done_at:
            await ctx.update(done_screen(_text(ctx, trade), trade, benched))
        else:
            await _redraw(ctx, trade, changed=trade.version != version)

    @on_press("call_off", Reach.ANY_CHANNEL)
    async def call_off(self, ctx: Context, trade_id: int) -> None:
        t = _text(ctx, await trading.cancel(self.game, ctx.who, trade_id))
        await ctx.update(Screen(body=t("trade.cancelled", name=plain(ctx.who.name)), colour=WARNING))

    @on_press("trades")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(history_screen(ctx.t, await trading.history(self.game, ctx.who, page)))


async def _redraw(ctx: Context, trade: Trade, *, changed: bool = False) -> None:
    t = _text(ctx, trade)
    await ctx.update(trade_screen(t, trade, t("trade.changed") if changed else None))


def _text(ctx: Context, trade: Trade) -> Text:
    """The message is shared, so it keeps the language that it was posted in."""
    return ctx.bot.texts[trade.posting.language or ctx.t.language]
