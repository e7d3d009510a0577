"""Buying and wearing titles and card frames."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.player.wardrobe import piece_screen, wardrobe_screen
from engine.game.players import wardrobe


class Wardrobes(Feature):
    @on_press("wardrobe")
    async def browse(self, ctx: Context) -> None:
        await ctx.show(wardrobe_screen(ctx.t, await wardrobe.browse(self.game, ctx.who)))

    @on_press("cosmetic")
    async def look(self, ctx: Context, kind: str) -> None:
        await ctx.show(piece_screen(ctx.t, await wardrobe.browse(self.game, ctx.who), kind, "".join(ctx.values)))

    @on_press("confirm:cosmetic")
    async def buy(self, ctx: Context, kind: str, name: str, price: int) -> None:
        shown = await wardrobe.buy(self.game, ctx.who, kind, name, price)
        await ctx.show(piece_screen(ctx.t, shown, kind, name, paid=price))

    @on_press("wear")
    async def wear(self, ctx: Context, kind: str, name: str) -> None:
        await ctx.show(piece_screen(ctx.t, await wardrobe.wear(self.game, ctx.who, kind, name), kind, name))

    @on_press("take_off")
    async def take_off(self, ctx: Context, kind: str, name: str) -> None:
        await ctx.show(piece_screen(ctx.t, await wardrobe.take_off(self.game, ctx.who, kind, name), kind, name))
