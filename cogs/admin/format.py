"""/format, and the buttons that do the same: making, renaming, deleting and choosing a duel format."""

import discord
from discord import app_commands

from cogs.admin.rule_actions import make_format, show, to_edit
from cogs.battles.format_options import FormatName
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.admin.rule_editor import NAME, SOURCE, delete_screen, name_form
from cogs.ui.screens.admin.rules import title
from engine.game.admin import format_list
from engine.game.core.duel_formats import formats_of
from engine.game.creatures.names import LONGEST_NAME

Name = app_commands.Range[str, 1, LONGEST_NAME]


class Formats(Feature):
    reach = Reach.EVEN_BANNED
    group = app_commands.Group(
        name="format",
        description="Make and choose this server's duel formats",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @group.command()
    async def create(self, interaction: Interaction, name: Name, copy: FormatName | None = None) -> None:
        """Make a format, with a ladder of its own

        Args:
            name: What to call it
            copy: The format whose rules it starts from; the server's default if left out
        """
        await self._create(Context(interaction), name, copy)

    @group.command()
    async def rename(self, interaction: Interaction, format: FormatName, name: Name) -> None:
        """Give a format another name; it keeps its ladder

        Args:
            format: The format
            name: What to call it
        """
        await self._rename(Context(interaction), format, name)

    @group.command()
    @app_commands.describe(format="The format")
    async def delete(self, interaction: Interaction, format: FormatName) -> None:
        """Delete a format and its ladder; asks first"""
        await self.ask_delete(Context(interaction), format)

    @group.command()
    @app_commands.describe(format="The format; that of the server's ruleset if left out")
    async def default(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Choose the format of duels that name none"""
        await self.choose_default(Context(interaction), format or "")

    @on_press("format_form")
    async def ask_name(self, ctx: Context, key: str) -> None:
        if not (layer := await to_edit(ctx, key)).format:
            format_list.require_room(len(formats_of(layer.server, layer.pack)))
        await self._drafts.open(ctx, name_form(ctx.t, layer))

    @on_press("format_named")
    async def take_name(self, ctx: Context, key: str) -> None:
        with self._drafts.reading(ctx) as answers:
            name = answers.get(NAME, "")
            await (self._rename(ctx, key, name) if key else self._create(ctx, name, answers.get(SOURCE)))

    @on_press("format_default")
    async def choose_default(self, ctx: Context, typed: str) -> None:
        await format_list.choose_default(self.game, ctx.who, key := (await to_edit(ctx, typed)).key)
        await show(ctx, key, ctx.t("format.done.default" if key else "format.done.no_default"))

    @on_press("format_delete")
    async def ask_delete(self, ctx: Context, typed: str) -> None:
        layer = await to_edit(ctx, typed)
        await ctx.show(delete_screen(ctx.t, layer, await format_list.losses(self.game, ctx.who.server_id, layer.key)))

    @on_press("confirm:format_delete")
    async def confirm_delete(self, ctx: Context, key: str) -> None:
        layer = await to_edit(ctx, key)
        await format_list.delete(self.game, ctx.who, layer.key)
        await show(ctx, None, ctx.t("format.done.deleted", name=title(ctx.t, layer)))

    async def _create(self, ctx: Context, name: str, source: str | None) -> None:
        layer = await to_edit(ctx, source)
        await make_format(ctx, name, (layer.format or layer.default_format).overrides)

    async def _rename(self, ctx: Context, typed: str, name: str) -> None:
        await format_list.rename(self.game, ctx.who, key := (await to_edit(ctx, typed)).key, name)
        await show(ctx, key, ctx.t("format.done.renamed"))
