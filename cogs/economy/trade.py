"""/trade: creatures and coins, with both sides' consent."""

import contextlib
from collections.abc import Callable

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
from cogs.ui.screens.economy.trade import done_screen, gives_too_much, history_screen, trade_question, trade_screen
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
            await ctx.reply(_noted(ctx, trade))
            try:
                return await _edit_posting(ctx, trade, screen)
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
        seen = None if ctx.on_private_message else await trading.look(self.game, ctx.who, trade_id)
        if seen and seen.version == version and _is_foreign(ctx, seen) and gives_too_much(seen, ctx.who.user_id):
            await ctx.reply(trade_question(ctx.t, seen))
            return
        trade = await trading.confirm(self.game, ctx.who, trade_id, version)
        benched = {}
        for taker, giver in (trade.traders, trade.traders[::-1]) if trade.done_at else ():
            if taker.user_id and giver.offer.lots:
                who = Who(ctx.who.server_id, taker.user_id, taker.name)
                benched[who.user_id] = await newcomers.settle_in(self.game, who, [lot.id for lot in giver.offer.lots])
        if trade.done_at:
            await _close(ctx, trade, lambda t: done_screen(t, trade, benched))
            return
        changed, t = trade.version != version, _text(ctx, trade)
        screen = trade_screen(t, trade, t("trade.changed") if changed else None)
        if ctx.on_private_message:
            await ctx.update(trade_question(ctx.t, trade, changed=True) if changed else _noted(ctx, trade))
            with contextlib.suppress(*DELIVERY_ERRORS):  # the next press there redraws it
                await _edit_posting(ctx, trade, screen)
        else:
            await ctx.update(screen)
            if changed and _is_foreign(ctx, trade):
                await ctx.reply(trade_question(ctx.t, trade, changed=True))

    @on_press("call_off", Reach.ANY_CHANNEL)
    async def call_off(self, ctx: Context, trade_id: int) -> None:
        trade = await trading.cancel(self.game, ctx.who, trade_id)
        await _close(ctx, trade, lambda t: Screen(body=t("trade.cancelled", name=plain(ctx.who.name)), colour=WARNING))

    @on_press("trades")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(history_screen(ctx.t, await trading.history(self.game, ctx.who, page)))


async def _redraw(ctx: Context, trade: Trade) -> None:
    await ctx.update(trade_screen(_text(ctx, trade), trade))


async def _close(ctx: Context, trade: Trade, ending: Callable[[Text], Screen]) -> None:
    """From the shared message, or from a private question and so on both."""
    if not ctx.on_private_message:
        return await ctx.update(ending(_text(ctx, trade)))
    await ctx.update(ending(ctx.t))
    with contextlib.suppress(*DELIVERY_ERRORS):  # it has ended all the same
        await _edit_posting(ctx, trade, ending(_text(ctx, trade)))
    return None


async def _edit_posting(ctx: Context, trade: Trade, screen: Screen) -> None:
    _, channel_id, message_id, _ = trade.posting
    if channel_id and message_id:
        await delivery.edit_in_channel(ctx.bot, channel_id, message_id, await delivery.wrap(screen, may_attach=False))


def _noted(ctx: Context, trade: Trade) -> Screen:
    channel = ctx.bot.get_partial_messageable(trade.posting.channel_id or 0, guild_id=ctx.who.server_id)
    return Screen(body=ctx.t("trade.amended", link=channel.get_partial_message(trade.posting.message_id or 0).jump_url))


def _is_foreign(ctx: Context, trade: Trade) -> bool:
    """Then a warning on the shared message may mean nothing to this member, so they get it privately too."""
    return _text(ctx, trade).language != ctx.t.language


def _text(ctx: Context, trade: Trade) -> Text:
    """The message is shared, so it keeps the language that it was posted in."""
    return ctx.bot.texts[trade.posting.language or ctx.t.language]
