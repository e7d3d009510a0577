"""The codex's pages of habitats."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.creatures import habitats as screens
from engine.game.core.messages import Refusal
from engine.game.players import hints
from engine.game.wild import hunts
from engine.game.wild.habitats import HABITATS


class Habitats(Feature):
    @on_press("habitats")
    async def index(self, ctx: Context) -> None:
        await hints.looked_at(self.game, ctx.who, "hunt")
        screen = screens.habitats_screen(ctx.t, await hunts.prospects(self.game, ctx.who))
        await ctx.show(ctx.with_events(screen, "capture."))

    @on_press("habitat")
    async def open(self, ctx: Context, habitat: str = "", page: int = 1, _: str = "") -> None:
        if (habitat := habitat or ctx.values[0]) not in HABITATS:
            raise Refusal("stale")
        screen = screens.habitat_screen(ctx.t, await hunts.prospects(self.game, ctx.who), habitat, page)
        await ctx.show(ctx.with_events(screen, "capture."))
