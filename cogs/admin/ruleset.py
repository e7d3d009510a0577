"""/rules, for everyone, and /ruleset, with which admins change the rules of the server or of a format."""

import contextlib

import discord
from discord import app_commands

from cogs.admin import rule_actions as actions
from cogs.admin import rule_files
from cogs.admin.rule_actions import to_edit
from cogs.admin.rule_options import Value, entries, keys, read_key, values
from cogs.battles.format_options import FormatName
from cogs.runtime.access import admin_context
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.options import Typed
from cogs.runtime.reach import Reach
from cogs.ui.screen import WARNING, Screen
from cogs.ui.screens.admin.rules import unread_line
from engine.game.admin import revisions
from engine.game.core.messages import Refusal

in_format = app_commands.describe(format="A duel format; the whole server if left out")


class Ruleset(Feature):
    reach = Reach.EVEN_BANNED
    group = app_commands.Group(
        name="ruleset",
        description="Tune the rules of this server or of a format",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._warned: set[tuple[int, int]] = set()

    @Feature.listener()
    async def on_app_command_completion(self, interaction: Interaction, _command: object) -> None:
        """Tells each admin once, after whatever they came to do, of rules that cannot be read."""
        server = self.game.servers.get(interaction.guild_id or 0)
        if not server or not server.unread_rules or (server.id, interaction.user.id) in self._warned:
            return
        with contextlib.suppress(Refusal, *DELIVERY_ERRORS):
            ctx = await admin_context(interaction)
            self._warned.add((server.id, interaction.user.id))
            await ctx.reply(Screen(body=unread_line(ctx.t, server) or "", colour=WARNING))

    @app_commands.command()
    @in_format
    async def rules(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """See this server's rules and duel formats"""
        await actions.show(Context(interaction), format)

    @group.command()
    @in_format
    async def show(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Open the rules, to read them or change them by touch"""
        await actions.show(Context(interaction), format)

    @group.command(name="set")
    @in_format
    @app_commands.autocomplete(key=keys(), value=values)
    async def set_value(
        self, interaction: Interaction, key: Typed, value: Value, format: FormatName | None = None
    ) -> None:
        """Change one rule

        Args:
            key: The rule
            value: Its new value; for a list, names with commas between
        """
        layer = await to_edit(ctx := Context(interaction), format)
        key = (parameter := read_key(layer, key)).key
        if not parameter.is_list:
            await actions.show_applied(
                ctx, layer, await revisions.set_values(self.game, ctx.who, {key: value}, layer.key)
            )
            return
        new, keeping = layer.setting(parameter, value), layer.listing(parameter, value, listed=True)
        if new != keeping and key in new:
            await actions.ask(ctx, layer, "set", new, keeping)
        else:
            await actions.change(ctx, layer, lambda _: new, layer.edition)

    @group.command()
    @in_format
    @app_commands.autocomplete(key=keys(lists=True), value=entries(listed=False))
    async def add(self, interaction: Interaction, key: Typed, value: Value, format: FormatName | None = None) -> None:
        """Add to a list: bans, or the elements, rarities or stages of a format

        Args:
            key: The list
            value: Names, with commas between
        """
        layer = await to_edit(ctx := Context(interaction), format)
        await actions.change(ctx, layer, lambda now: now.listing(read_key(now, key), value, listed=True))

    @group.command()
    @in_format
    @app_commands.autocomplete(key=keys(lists=True), value=entries(listed=True))
    async def remove(
        self, interaction: Interaction, key: Typed, value: Value, format: FormatName | None = None
    ) -> None:
        """Take off a list: bans, or the elements, rarities or stages of a format

        Args:
            key: The list
            value: Names, with commas between
        """
        layer = await to_edit(ctx := Context(interaction), format)
        await actions.change(ctx, layer, lambda now: now.listing(read_key(now, key), value, listed=False))

    @group.command()
    @in_format
    @app_commands.autocomplete(key=keys(), value=values)
    async def preview(
        self, interaction: Interaction, key: Typed, value: Value, format: FormatName | None = None
    ) -> None:
        """Simulate a change beside the present rules, before making it

        Args:
            key: The rule
            value: The value to try; for a list, names to add
        """
        layer = await to_edit(ctx := Context(interaction), format)
        new = layer.setting(parameter := read_key(layer, key), value)
        adds = parameter.is_list and parameter.key in new  # "none" still tries an empty list
        await actions.preview(ctx, layer, layer.listing(parameter, value, listed=True) if adds else new)

    @group.command()
    @in_format
    async def undo(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Take back the last change"""
        await actions.step(ctx := Context(interaction), await to_edit(ctx, format), "undo")

    @group.command()
    @in_format
    async def reset(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Drop all that admins have set; asks first"""
        layer = await to_edit(ctx := Context(interaction), format)
        await actions.ask(ctx, layer, "reset", layer.blank)

    @group.command()
    @in_format
    async def export(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Download the rules as a TOML file"""
        await actions.export(ctx := Context(interaction), await actions.to_read(ctx, format))

    @group.command(name="import")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, format: FormatName | None = None
    ) -> None:
        """Replace the rules with those of a TOML file, or make a format from one

        Args:
            file: As /ruleset export writes it; you are asked about any changed rule that it leaves out
            format: Whose rules to replace; if left out, those of the format that the file names, or the server's
        """
        await rule_files.import_file(ctx := Context(interaction), await to_edit(ctx, format), file)
