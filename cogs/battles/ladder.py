"""The ladder's buttons. Its command is under /duel."""

from cogs.battles.draft import open_duel
from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.battles.ladder import defence_screen, ladder_screen
from engine.game.duels import ladder, ladder_defence


class Ladders(Feature):
    @on_press("ladder:show")
    async def show(self, ctx: Context, key: str) -> None:
        await show_ladder(ctx, key)

    @on_press("ladder:attack")
    async def attack(self, ctx: Context, key: str, defender_id: int) -> None:
        await open_duel(ctx, await ladder.attack(self.game, ctx.who, key, defender_id, ctx.message_ref()))

    @on_press("ladder:defence")
    async def defence(self, ctx: Context, key: str, page: int = 1, _direction: int = 0) -> None:
        await ctx.show(defence_screen(ctx.t, await ladder_defence.show(self.game, ctx.who, key, page)))

    @on_press("ladder:keep")
    async def keep(self, ctx: Context, key: str, keep: int) -> None:
        await ladder_defence.set_defence(self.game, ctx.who, key, keep=bool(keep))
        await self.defence(ctx, key)


async def show_ladder(ctx: Context, format_name: str | None) -> None:
    await ctx.show(ladder_screen(ctx.t, await ladder.show(ctx.game, ctx.who, format_name)))
