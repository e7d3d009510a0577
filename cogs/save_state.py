"""/save: named slots and the autosave."""

import contextlib
from collections.abc import AsyncIterator

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.lobby import lobby_screen
from cogs.ui.screens.saves import changes, gone_line, saved_screen, slot_name, slots_screen, summary
from engine.content.rules.model import MAX_SLOTS
from engine.game.core.messages import Refusal
from engine.game.core.refusals import SlotTaken
from engine.game.creatures.names import tidy_name
from engine.game.tower import climbing, saving
from engine.game.tower.snapshots import LEFT_CLIMB, Save

AnySlot = app_commands.Range[int, 0, LEFT_CLIMB]


class Saves(Feature):
    group = app_commands.Group(name="save", description="Save and load your climb, line-ups and standing orders")

    @group.command()
    async def create(
        self, interaction: Interaction, slot: app_commands.Range[int, 1, MAX_SLOTS], name: Typed | None = None
    ) -> None:
        """Save your climb, line-ups and standing orders

        Args:
            slot: The slot to write
            name: Up to 20 characters
        """
        await self._create(Context(interaction), slot, name or "")

    @group.command(name="list")
    async def list_saves(self, interaction: Interaction) -> None:
        """See your saves"""
        await self.open(Context(interaction))

    @group.command()
    async def load(self, interaction: Interaction, slot: AnySlot) -> None:
        """Go back to a save, after seeing what will change

        Args:
            slot: The slot to load; 0 is the autosave
        """
        await self.preview(Context(interaction), slot)

    @group.command()
    async def delete(self, interaction: Interaction, slot: AnySlot) -> None:
        """Empty a slot

        Args:
            slot: The slot to empty; 0 is the autosave
        """
        ctx = Context(interaction)
        save = await saving.find(self.game, ctx.who, slot)
        await _ask(ctx, save, lines(summary(ctx.t, save), "", ctx.t("save.delete_warning")), "delete", save.saved_at)

    @on_press("saves")
    async def open(self, ctx: Context) -> None:
        await ctx.show(slots_screen(ctx.t, await saving.list_saves(self.game, ctx.who)))

    @on_press("store")
    async def store(self, ctx: Context) -> None:
        async with self._picking(ctx):
            await self._create(ctx, int(ctx.values[0]), "")

    @on_press("load")
    async def preview(self, ctx: Context, slot: int = -1) -> None:
        async with self._picking(ctx):
            rewind = await saving.preview(self.game, ctx.who, slot if slot >= 0 else int(ctx.values[0]))
        await _ask(ctx, rewind.save, changes(ctx.t, rewind), "load", f"{rewind.save.saved_at}:{ctx.interaction.id}")

    @on_press("confirm:overwrite")
    async def confirm_overwrite(self, ctx: Context, slot: int, name: str) -> None:
        slots = await saving.create(self.game, ctx.who, slot, name.replace("\t", ":"), overwrite=True)
        await ctx.show(saved_screen(ctx.t, slots, slot))

    @on_press("confirm:delete")
    async def confirm_delete(self, ctx: Context, slot: int, saved_at: int) -> None:
        await ctx.show(slots_screen(ctx.t, await saving.delete(self.game, ctx.who, slot, saved_at)))

    @on_press("confirm:load")
    async def confirm_load(self, ctx: Context, slot: int, saved_at: int, nonce: int) -> None:
        t, rewind = ctx.t, await saving.load(self.game, ctx.who, slot, nonce, saved_at)
        told = lines(t("save.loaded"), gone_line(t, rewind))
        if rewind.save.run_id:
            await ctx.show(lobby_screen(t, await climbing.status(self.game, ctx.who), told))
        else:
            await ctx.show(Screen(body=told, rows=[[Button("team", t("button.team"), "👥")]]))

    @contextlib.asynccontextmanager
    async def _picking(self, ctx: Context) -> AsyncIterator[None]:
        """Discord sends nothing for the option that a menu already shows, so a refused pick redraws the list too."""
        try:
            yield
        except Refusal:
            if ctx.values:
                await self.open(ctx)
            raise

    async def _create(self, ctx: Context, slot: int, name: str) -> None:
        t = ctx.t
        try:
            await ctx.show(saved_screen(t, await saving.create(self.game, ctx.who, slot, name), slot))
        except SlotTaken as refusal:
            old = await saving.find(self.game, ctx.who, slot)
            # A tidy name holds no tab, so one can stand in for the colon that splits a custom_id.
            carried = tidy_name(name).replace(":", "\t")
            await _ask(ctx, old, lines(summary(t, old), "", t.note(refusal.note)), "overwrite", carried)


async def _ask(ctx: Context, save: Save, body: str, deed: str, detail: object) -> None:
    t = ctx.t
    buttons = [
        Button(f"confirm:{deed}:{save.slot}:{detail}", t(f"save.confirm.{deed}"), style=Style.RED),
        Button("saves", t("button.back")),
    ]
    await ctx.show(Screen(slot_name(t, save.slot, plain(save.name)), body, [buttons], colour=WARNING))
