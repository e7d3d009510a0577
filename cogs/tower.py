"""/tower and /delve: solo runs, floor by floor."""

import contextlib
from collections.abc import AsyncIterator

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES
from cogs.runtime.router import on_press
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.screens.lobby import lobby_screen, wayside_screen
from cogs.ui.screens.run_questions import afresh_question, leave_question, ruleset_question, waste_question
from engine.combat.registry import RULESETS
from engine.game.core.messages import Refusal
from engine.game.players import hints
from engine.game.tower import between_floors, climbing, leaving, mercy_stops
from engine.game.tower.climbing import Spot
from engine.game.tower.lobby import Lobby
from engine.game.tower.merchant import Wasteful

RULES = ("tower.", "saves.", "rewards.xp_factor", "rewards.floor_coins", "rewards.delve_coins")
"""Those that a run goes by, for which an event is named on its screen."""


class Tower(Feature):
    group = app_commands.Group(name="tower", description="Climb the endless tower")

    @group.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    async def climb(self, interaction: Interaction, ruleset: str | None = None) -> None:
        """Begin a climb, or go on with yours

        Args:
            ruleset: The rules to climb by; the server's own if left out
        """
        await _climb(Context(interaction), ruleset)

    @group.command()
    async def leave(self, interaction: Interaction) -> None:
        """End your climb, so that the next starts afresh"""
        ctx = Context(interaction)
        await ctx.show(leave_question(ctx.t, await leaving.preview(self.game, ctx.who)))

    @app_commands.command()
    async def delve(self, interaction: Interaction) -> None:
        """Today's short dungeon: one try, the same for the whole server"""
        await self.open_delve(Context(interaction))

    @on_press("delve")
    async def open_delve(self, ctx: Context) -> None:
        await ctx.show_solo(ctx.with_events(lobby_screen(ctx.t, await climbing.delve(self.game, ctx.who)), *RULES))

    @on_press("climb")
    async def open_climb(self, ctx: Context, ruleset: str = "") -> None:
        if ruleset and ruleset not in RULESETS:
            raise Refusal("stale")
        await _climb(ctx, ruleset or None, afresh=bool(ruleset))

    @on_press("tower_rulesets")
    async def choose_ruleset(self, ctx: Context) -> None:
        await hints.looked_at(self.game, ctx.who, hints.MERCY)
        await ctx.show(ruleset_question(ctx.t))

    @on_press("confirm:afresh")
    async def confirm_afresh(self, ctx: Context, run_id: int, ruleset: str) -> None:
        await leaving.leave(self.game, ctx.who, run_id)
        await _climb(ctx, ruleset)

    @on_press("confirm:leave")
    async def confirm_leave(self, ctx: Context, run_id: int) -> None:
        await leaving.leave(self.game, ctx.who, run_id)
        await ctx.show(
            Screen(body=ctx.t("run.left"), rows=[[Button("climb", ctx.t("button.climb"), "🗼", Style.GREEN)]])
        )

    @on_press("enter", spends=True)
    async def enter(self, ctx: Context, run_id: int, step: int) -> None:
        await ctx.open_battle(await climbing.enter(self.game, ctx.who, Spot(run_id, step), ctx.message_ref()))

    @on_press("stray", spends=True)
    async def stray(self, ctx: Context, run_id: int, step: int) -> None:
        message_ref = ctx.message_ref()
        await ctx.open_battle(await climbing.enter(self.game, ctx.who, Spot(run_id, step), message_ref, stray=True))

    @on_press("sweep", spends=True)
    async def sweep(self, ctx: Context, run_id: int, step: int, stray: str = "") -> None:
        spot, channel_id = Spot(run_id, step), ctx.interaction.channel_id or 0
        lobby = await climbing.resolve_at_once(self.game, ctx.who, spot, stray=bool(stray), channel_id=channel_id)
        await (_stay if stray else _redraw)(ctx, lobby)

    @on_press("squad")
    async def squad(self, ctx: Context, run_id: int, step: int) -> None:
        await _redraw(ctx, await between_floors.swap_squad(self.game, ctx.who, Spot(run_id, step)))

    @on_press("wayside")
    async def wayside(self, ctx: Context, run_id: int) -> None:
        await _stay(ctx, await climbing.revisit(self.game, ctx.who, run_id))

    @on_press("boon", spends=True)
    async def boon(self, ctx: Context, run_id: int, step: int, boon: str) -> None:
        await _redraw(ctx, await between_floors.choose_boon(self.game, ctx.who, Spot(run_id, step), boon))

    @on_press("lobby")
    async def back(self, ctx: Context, run_id: int) -> None:
        await _redraw(ctx, await climbing.revisit(self.game, ctx.who, run_id))

    @on_press("ware")
    async def buy(self, ctx: Context, run_id: int, step: int) -> None:
        async with _picking(ctx, spot := Spot(run_id, step), "ware"):
            await _stay(ctx, await between_floors.buy(self.game, ctx.who, spot, ctx.values[0]))

    @on_press("confirm:ware")
    async def confirm_buy(self, ctx: Context, run_id: int, step: int, item: str) -> None:
        await _stay(ctx, await between_floors.buy(self.game, ctx.who, Spot(run_id, step), item, sure=True))

    @on_press("apply")
    async def use(self, ctx: Context, run_id: int, step: int) -> None:
        async with _picking(ctx, spot := Spot(run_id, step), "apply"):
            await _redraw(ctx, await between_floors.use(self.game, ctx.who, spot, ctx.values[0]))

    @on_press("confirm:apply")
    async def confirm_use(self, ctx: Context, run_id: int, step: int, item: str) -> None:
        await _redraw(ctx, await between_floors.use(self.game, ctx.who, Spot(run_id, step), item, sure=True))

    @on_press("stance")
    async def stance(self, ctx: Context, run_id: int, step: int) -> None:
        await _stay(ctx, await mercy_stops.change_stance(self.game, ctx.who, Spot(run_id, step)))

    @on_press("inn", spends=True)
    async def inn(self, ctx: Context, run_id: int, step: int) -> None:
        await _stay(ctx, await mercy_stops.stay_at_inn(self.game, ctx.who, Spot(run_id, step)))

    @on_press("savepoint")
    async def save_point(self, ctx: Context, run_id: int, step: int) -> None:
        await _stay(ctx, await mercy_stops.touch_save_point(self.game, ctx.who, Spot(run_id, step)))


async def _climb(ctx: Context, ruleset: str | None, *, afresh: bool = False) -> None:
    if ruleset == hints.MERCY:
        await hints.looked_at(ctx.game, ctx.who, hints.MERCY)
    try:
        screen = lobby_screen(ctx.t, await climbing.climb(ctx.game, ctx.who, ruleset, afresh=afresh, ask=True))
    except leaving.WouldReplace as question:
        screen = afresh_question(ctx.t, question.plan, question.ruleset)
    await ctx.show_solo(ctx.with_events(screen, *RULES))


@contextlib.asynccontextmanager
async def _picking(ctx: Context, spot: Spot, deed: str) -> AsyncIterator[None]:
    """Discord sends nothing for the option that a menu already shows, so a refused pick redraws the lobby too."""
    try:
        yield
    except Wasteful as waste:
        await ctx.update(waste_question(ctx.t, waste, spot, deed))
    except Refusal:
        with contextlib.suppress(Refusal):
            await (_stay if deed == "ware" else _redraw)(ctx, await climbing.revisit(ctx.game, ctx.who, spot.run_id))
        raise


async def _redraw(ctx: Context, lobby: Lobby) -> None:
    await ctx.update(ctx.with_events(lobby_screen(ctx.t, lobby), *RULES))


async def _stay(ctx: Context, lobby: Lobby) -> None:
    await ctx.update(wayside_screen(ctx.t, lobby))
