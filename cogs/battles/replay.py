"""/replay: step through a finished battle and see why each hit did what it did."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, suggesting
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from cogs.ui.screens.battles import replay as screens
from cogs.ui.screens.battles.history import entry_label
from cogs.ui.screens.battles.stars import last_star_question, starred_screen
from engine.content.matching import fold
from engine.game.battles import replays
from engine.game.core.messages import Refusal
from engine.game.old_replays import stars

SEARCHED_BATTLES = 100
OPENING = 0
"""The page before the log's first."""


@suggesting
async def recent_battles(ctx: Context, typed: str) -> Suggestions:
    entries = await replays.recent(ctx.game, ctx.who, SEARCHED_BATTLES)
    labelled = [(entry_label(ctx.t, each), str(each.id)) for each in entries]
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
    async def turn_to(self, ctx: Context, battle_id: int, page: int = OPENING, _direction: int = 0) -> None:
        await ctx.show(await _page(ctx, battle_id, page))

    @on_press("replay_all")
    async def unfold(self, ctx: Context, battle_id: int, page: int, _direction: int = 0) -> None:
        replay = await replays.open_replay(self.game, ctx.who.server_id, battle_id)
        await ctx.show(screens.log_page(ctx.t, replay, page, folded=False))

    @on_press("replay_pick")
    async def pick(self, ctx: Context) -> None:
        """In a new message, so that the list stays."""
        await ctx.reply(await _page(ctx, _picked(ctx), OPENING))

    @on_press("replay_moment")
    async def moment(self, ctx: Context, battle_id: int, number: int) -> None:
        replay = await replays.open_replay(self.game, ctx.who.server_id, battle_id)
        if not 1 <= number <= len(replay.moments):
            raise Refusal("stale")
        await ctx.show(screens.moment_page(ctx.t, replay, number))

    @on_press("replay_hit")
    async def explain(self, ctx: Context, battle_id: int, _menu: int) -> None:
        replay, index = await replays.open_replay(self.game, ctx.who.server_id, battle_id), _picked(ctx)
        if index >= len(replay.events) or not screens.has_formula(replay.events[index]):
            raise Refusal("stale")
        await ctx.show(screens.hit(ctx.t, replay, index))

    @on_press("star")
    async def star(self, ctx: Context, battle_id: int) -> None:
        await stars.star(self.game, ctx.who, battle_id)
        await self.turn_to(ctx, battle_id)

    @on_press("unstar")
    async def unstar(self, ctx: Context, battle_id: int, sure: str = "") -> None:
        if await stars.unstar(self.game, ctx.who, battle_id, sure=sure == "sure"):
            await self.turn_to(ctx, battle_id)
        else:
            await ctx.show(last_star_question(ctx.t, battle_id))

    @on_press("stars")
    async def list_starred(self, ctx: Context, page: int = 1, _direction: int = 0) -> None:
        await ctx.show(starred_screen(ctx.t, ctx.who.user_id, await stars.starred(self.game, ctx.who, page)))


async def _page(ctx: Context, battle_id: int, page: int) -> Screen:
    try:
        replay = await replays.open_replay(ctx.game, ctx.who.server_id, battle_id)
    except replays.Pruned as gone:
        return screens.pruned(ctx.t, gone.record, gone.report)
    if page != OPENING:
        return screens.log_page(ctx.t, replay, page)
    return screens.opening(ctx.t, replay, await stars.keeping(ctx.game, ctx.who, replay.record))


def _picked(ctx: Context) -> int:
    if not ctx.values or not ctx.values[0].isdecimal():
        raise Refusal("stale")
    return int(ctx.values[0])
