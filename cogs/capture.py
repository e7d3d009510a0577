"""/capture: a wild encounter."""

from discord import app_commands

from cogs.battles.battle import redraw
from cogs.live.compose import Overlay, last_frame
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed, any_species, choices, resolve
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Style, lines
from engine.game.core.messages import Refusal
from engine.game.wild import captures, hurrying, returning
from engine.game.wild.habitats import HABITATS


class Capture(Feature):
    @app_commands.command()
    @app_commands.choices(habitat=choices("habitat.name", HABITATS))
    @app_commands.autocomplete(hunt=any_species)
    async def capture(self, interaction: Interaction, habitat: str = "", hunt: Typed | None = None) -> None:
        """Meet a wild creature: weaken it, then throw a ball

        Args:
            habitat: Where to look: only those who live there come out
            hunt: A species to hunt: its odds grow with each try
        """
        ctx = Context(interaction)
        await self.explore(ctx, habitat, resolve(self.game.pack.species_by_name, hunt, ctx.t.species) if hunt else "")

    @on_press("capture", spends=True, steers=True)
    async def explore(self, ctx: Context, habitat: str = "", quarry: str = "", let_go: int = 0) -> None:
        if waiting := await returning.go_back(self.game, ctx.who, but=let_go):
            screen = await last_frame(self.game, Scene(ctx.t, waiting, 0))
            onward = Button(f"capture:{habitat}:{quarry}:{waiting.id}", ctx.t("capture.let_go"), "🌿", Style.RED)
            screen.body, screen.way_home = lines(ctx.t("capture.still_open"), screen.body), True
            screen.rows = [*screen.rows[:1], [onward]]
            return await ctx.show_solo(screen)
        return await ctx.open_battle(await captures.begin(self.game, ctx.who, ctx.message_ref(), habitat, quarry))

    @on_press("throw", Reach.ANY_CHANNEL, spends=lambda parts: captures.PLAIN not in parts, steers=True)
    async def throw(self, ctx: Context, battle_id: int, number: int, ball: str) -> None:
        if ball not in captures.BALLS:
            raise Refusal("stale")
        await captures.throw(self.game, ctx.who, battle_id, number, ball, ctx.interaction.channel_id or 0)
        await redraw(ctx, battle_id, Overlay(after_throw=True))

    @on_press("hurry", Reach.ANY_CHANNEL, spends=True, steers=True)
    async def hurry(self, ctx: Context, battle_id: int) -> None:
        record = await hurrying.hurry(self.game, ctx.who, battle_id)
        await redraw(
            ctx, battle_id, Overlay(expects_result=not captures.is_open(record, captures.encounter_of(record)))
        )
