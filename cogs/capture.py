"""/capture: a wild encounter."""

from discord import app_commands

from cogs.battle import redraw
from cogs.live.compose import Overlay
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from engine.game.core.messages import Refusal
from engine.game.wild import captures


class Capture(Feature):
    @app_commands.command()
    async def capture(self, interaction: Interaction) -> None:
        """Meet a wild creature: weaken it, then throw a ball"""
        await self.explore(Context(interaction))

    @on_press("capture")
    async def explore(self, ctx: Context) -> None:
        await ctx.open_battle(await captures.begin(self.game, ctx.who, ctx.message_ref()))

    @on_press("throw")
    async def throw(self, ctx: Context, battle_id: int, number: int, ball: str) -> None:
        if ball not in captures.BALLS:
            raise Refusal("stale")
        await captures.throw(self.game, ctx.who, battle_id, number, ball, ctx.interaction.channel_id or 0)
        await redraw(ctx, battle_id, Overlay(after_throw=True))
