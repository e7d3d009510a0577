"""/replay: step through a finished battle and see why each hit did what it did."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, suggesting
from cogs.runtime.router import on_press
from cogs.ui.screens import replay as screens
from engine.content.matching import fold
from engine.game.battles import replays
from engine.game.core.messages import Refusal

SEARCHED_BATTLES = 100


@suggesting
async def recent_battles(ctx: Context, typed: str) -> Suggestions:
    entries = await replays.recent(ctx.game, ctx.who, SEARCHED_BATTLES)
    labelled = [(screens.entry_label(ctx.t, each), str(each.id)) for each in entries]
    return [(label, value) for label, value in labelled if fold(typed) in fold(label)]


class Replays(Feature):
    @app_commands.command()
    @app_commands.autocomplete(battle=recent_battles)
    async def replay(self, interaction: Interaction, battle: Typed | None = None) -> None:
        """Step through a finished battle and see each hit's formula

        Args:
            battle: The number of any battle on this server; your latest if left out
        """
        ctx = Context(interaction)
        await self.turn_to(ctx, await replays.number_meant(self.game, ctx.who, battle))

    @on_press("replay")
    async def turn_to(self, ctx: Context, battle_id: int, page: int = 1, _direction: int = 0) -> None:
        await ctx.show(screens.step(ctx.t, await replays.open_replay(self.game, ctx.who.server_id, battle_id), page))

    @on_press("replay_pick")
    async def pick(self, ctx: Context) -> None:
        """In a new message, so that the list stays."""
        await ctx.reply(screens.step(ctx.t, await replays.open_replay(self.game, ctx.who.server_id, _picked(ctx)), 1))

    @on_press("replay_jump")
    async def jump(self, ctx: Context, battle_id: int) -> None:
        await self.turn_to(ctx, battle_id, _picked(ctx))

    @on_press("replay_hit")
    async def explain(self, ctx: Context, battle_id: int) -> None:
        replay, index = await replays.open_replay(self.game, ctx.who.server_id, battle_id), _picked(ctx)
        if index >= len(replay.events) or not screens.has_formula(replay.events[index]):
            raise Refusal("stale")
        await ctx.show(screens.hit(ctx.t, replay, index))


def _picked(ctx: Context) -> int:
    if not ctx.values or not ctx.values[0].isdecimal():
        raise Refusal("stale")
    return int(ctx.values[0])
