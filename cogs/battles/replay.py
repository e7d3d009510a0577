"""/replay: step through a finished battle and see why each hit did what it did."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, suggesting
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from cogs.ui.screens.battles import replay as screens
from cogs.ui.screens.battles.stars import last_star_question, starred_screen
from engine.content.matching import fold
from engine.game.battles import replays
from engine.game.core.messages import Refusal
from engine.game.old_replays import stars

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
        await ctx.show(await _page(ctx, battle_id, page))

    @on_press("replay_pick")
    async def pick(self, ctx: Context) -> None:
        """In a new message, so that the list stays."""
        await ctx.reply(await _page(ctx, _picked(ctx), 1))

    @on_press("replay_jump")
    async def jump(self, ctx: Context, battle_id: int) -> None:
        await self.turn_to(ctx, battle_id, _picked(ctx))

    @on_press("replay_hit")
    async def explain(self, ctx: Context, battle_id: int) -> None:
        replay, index = await replays.open_replay(self.game, ctx.who.server_id, battle_id), _picked(ctx)
        if index >= len(replay.events) or not screens.has_formula(replay.events[index]):
            raise Refusal("stale")
        await ctx.show(screens.hit(ctx.t, replay, index))

    @on_press("star")
    async def star(self, ctx: Context, battle_id: int, page: int) -> None:
        await stars.star(self.game, ctx.who, battle_id)
        await self.turn_to(ctx, battle_id, page)

    @on_press("unstar")
    async def unstar(self, ctx: Context, battle_id: int, page: int, sure: int = 0) -> None:
        if await stars.unstar(self.game, ctx.who, battle_id, sure=bool(sure)):
            await self.turn_to(ctx, battle_id, page)
        else:
            await ctx.show(last_star_question(ctx.t, battle_id, page))

    @on_press("stars")
    async def list_starred(self, ctx: Context, page: int = 1, _direction: int = 0) -> None:
        await ctx.show(starred_screen(ctx.t, ctx.who.user_id, await stars.starred(self.game, ctx.who, page)))


async def _page(ctx: Context, battle_id: int, page: int) -> Screen:
    try:
        replay = await replays.open_replay(ctx.game, ctx.who.server_id, battle_id)
    except replays.Pruned as gone:
        return screens.pruned(ctx.t, gone.record, gone.report)
    return screens.step(ctx.t, replay, page, await stars.keeping(ctx.game, ctx.who, replay.record))


def _picked(ctx: Context) -> int:
    if not ctx.values or not ctx.values[0].isdecimal():
        raise Refusal("stale")
    return int(ctx.values[0])
