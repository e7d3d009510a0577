"""The buttons that begin a guided fight."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from engine.game.duels import tutorial


class Tutorials(Feature):
    @on_press("lesson")
    async def lesson(self, ctx: Context, ruleset: str = "") -> None:
        await ctx.open_battle(await tutorial.begin(self.game, ctx.who, ctx.message_ref(), ruleset))

    @on_press("guide")
    async def guide(self, ctx: Context, battle_id: int) -> None:
        await ctx.open_battle(await tutorial.begin_instead(self.game, ctx.who, battle_id, ctx.message_ref()))
