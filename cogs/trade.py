"""/trade: creatures and coins, with both sides' consent."""

import discord
from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed, own_creatures
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Screen
from cogs.ui.screens.trade import history_screen, trade_screen
from engine.game.core.messages import Refusal
from engine.game.economy import trading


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
        trade = await trading.open_trade(self.game, ctx.who, ctx.member(member), creature, coins)
        screen = trade_screen(ctx.t, trade)
        screen.ping = member.id if trade.version <= bool(creature or coins) else None  # only the opening calls them
        return await ctx.reply(screen, public=True)

    @on_press("offer")
    async def offer(self, ctx: Context, trade_id: int, side: int) -> None:
        trade = await trading.toggle_creature(self.game, ctx.who, trade_id, side, int(ctx.values[0]))
        await ctx.update(trade_screen(ctx.t, trade))

    @on_press("offer_coins")
    async def offer_coins(self, ctx: Context, trade_id: int, version: int, amount: int) -> None:
        await ctx.update(
            trade_screen(ctx.t, await trading.add_coins(self.game, ctx.who, trade_id, version, max(0, amount)))
        )

    @on_press("confirm:trade")
    async def confirm(self, ctx: Context, trade_id: int, version: int) -> None:
        trade = await trading.confirm(self.game, ctx.who, trade_id, version)
        await ctx.update(trade_screen(ctx.t, trade, ctx.t("trade.changed") if trade.version != version else None))

    @on_press("call_off")
    async def call_off(self, ctx: Context, trade_id: int) -> None:
        await trading.cancel(self.game, ctx.who, trade_id)
        await ctx.update(Screen(body=ctx.t("trade.cancelled", name=plain(ctx.who.name)), colour=WARNING))

    @on_press("trades")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(history_screen(ctx.t, await trading.history(self.game, ctx.who, page)))
