"""/format: anyone may look at a server's duel formats, and its admins may change them."""

import discord
from discord import app_commands

from cogs.admin import format_actions as actions
from cogs.admin.format_actions import Found, find
from cogs.admin.preview import show_preview
from cogs.admin.rule_files import read_attached
from cogs.admin.rule_options import Value, ban_names, format_keys, overridden_keys, read_format_key, read_value, values
from cogs.battles.format_options import FormatName
from cogs.runtime.access import admin_context
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed
from cogs.runtime.reach import Reach
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.admin.formats import label
from cogs.ui.screens.admin.rule_changes import change_lines
from engine.content.rules import files
from engine.content.rules.keys import PARAMETERS, flatten, listed_names, parse_value
from engine.content.rules.overrides import Overrides, overridden, with_built_in
from engine.game.admin import format_rules
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.duel_formats import DuelFormat, format_called, format_names
from engine.game.core.messages import Refusal
from engine.game.creatures.names import LONGEST_NAME

Name = app_commands.Range[str, 1, LONGEST_NAME]


async def _as_admin(interaction: Interaction, typed: str) -> tuple[Context, Found]:
    ctx = await admin_context(interaction)
    return ctx, await find(ctx, typed, exactly=True)


class Formats(Feature):
    reach = Reach.EVEN_BANNED
    group = app_commands.Group(name="format", description="See and make this server's duel formats")

    @group.command(name="list")
    async def list_formats(self, interaction: Interaction) -> None:
        """See the formats that you can duel in"""
        await actions.show_list(Context(interaction))

    @group.command()
    async def show(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """See a format's rules

        Args:
            format: Which one; the server's default if left out
        """
        await actions.show_format(Context(interaction), format)

    @group.command()
    async def create(self, interaction: Interaction, name: Name, copy: FormatName | None = None) -> None:
        """Admins: make a format, with a ladder of its own

        Args:
            name: What to call it
            copy: The format whose rules it starts from; the server's default if left out
        """
        await actions.create(await admin_context(interaction), name, copy)

    @group.command(name="set")
    @app_commands.autocomplete(key=format_keys, value=values)
    async def set_value(self, interaction: Interaction, format: FormatName, key: Typed, value: Value) -> None:
        """Admins: change one parameter of a format

        Args:
            format: The format
            key: The parameter
            value: Its new value; for a list, names with commas between
        """
        ctx, found = await _as_admin(interaction, format)
        key, new = self._typed(found, key, value)
        old = flatten(found.format.rules)[key]
        if isinstance(new, tuple) and new and set(old) - set(new):
            kept = {key: tuple(sorted({*old, *new}))}
            await actions.ask(ctx, found, "set", {**found.format.overrides, key: new}, kept)
        else:
            await actions.change(ctx, found.key, "set", lambda now: {**now.overrides, key: new})

    @group.command()
    @app_commands.autocomplete(key=format_keys, value=values)
    async def preview(self, interaction: Interaction, format: FormatName, key: Typed, value: Value) -> None:
        """Admins: simulate a change to a format, before making it

        Args:
            format: The format
            key: The parameter
            value: The value to try
        """
        ctx, found = await _as_admin(interaction, format)
        overrides = dict([*found.format.overrides.items(), self._typed(found, key, value)])
        told = change_lines(ctx.t, actions.changes_to(ctx, found, overrides))
        proposed = overridden(found.server.rules, with_built_in(found.key, overrides), self.game.pack)
        apply = Button(await actions.proposal(ctx, found, "set", overrides), ctx.t("rules.apply"), "✅", Style.GREEN)
        heading = lines(f"**{label(ctx.t, found.format)}**", told)
        await show_preview(ctx, found.format.rules, proposed, heading, apply, duels_only=True)

    @group.command()
    @app_commands.autocomplete(species=ban_names("species", listed=False), moves=ban_names("moves", listed=False))
    async def ban(
        self, interaction: Interaction, format: FormatName, species: Value | None = None, moves: Value | None = None
    ) -> None:
        """Admins: ban species or moves from a format

        Args:
            format: The format
            species: Names, with commas between
            moves: Names, with commas between
        """
        await self._set_bans(*await _as_admin(interaction, format), species, moves, listed=True)

    @group.command()
    @app_commands.autocomplete(species=ban_names("species", listed=True), moves=ban_names("moves", listed=True))
    async def unban(
        self, interaction: Interaction, format: FormatName, species: Value | None = None, moves: Value | None = None
    ) -> None:
        """Admins: let species or moves back into a format

        Args:
            format: The format
            species: Names, with commas between
            moves: Names, with commas between
        """
        await self._set_bans(*await _as_admin(interaction, format), species, moves, listed=False)

    @group.command()
    @app_commands.autocomplete(key=overridden_keys)
    async def reset(self, interaction: Interaction, format: FormatName, key: Typed | None = None) -> None:
        """Admins: drop what was set in a format, so that it follows the server

        Args:
            format: The format
            key: One parameter; all of them if left out
        """
        ctx, found = await _as_admin(interaction, format)
        if not key:
            await actions.ask_reset(ctx, found)
            return
        if (dropped := read_format_key(key, found.format.rules).key) == "ruleset":
            raise Refusal("format_needs_ruleset")
        await actions.change(
            ctx, found.key, "reset", lambda now: {name: each for name, each in now.overrides.items() if name != dropped}
        )

    @group.command()
    async def rename(self, interaction: Interaction, format: FormatName, name: Name) -> None:
        """Admins: give a format another name; it keeps its ladder

        Args:
            format: The format
            name: What to call it
        """
        ctx, found = await _as_admin(interaction, format)
        await actions.rename(ctx, found.key, name)

    @group.command()
    async def delete(self, interaction: Interaction, format: FormatName) -> None:
        """Admins: delete a format and its ladder; asks first

        Args:
            format: The format
        """
        await actions.ask_delete(*await _as_admin(interaction, format))

    @group.command()
    async def default(self, interaction: Interaction, format: FormatName | None = None) -> None:
        """Admins: choose the format of duels that name none

        Args:
            format: The format; that of the server's ruleset if left out
        """
        ctx = await admin_context(interaction)
        await actions.choose_default(ctx, (await find(ctx, format, exactly=True)).key if format else "")

    @group.command()
    async def history(self, interaction: Interaction, format: FormatName) -> None:
        """See who changed a format, and when

        Args:
            format: The format
        """
        await actions.show_history(Context(interaction), format)

    @group.command()
    async def undo(self, interaction: Interaction, format: FormatName) -> None:
        """Admins: take back the last change to a format's rules

        Args:
            format: The format
        """
        ctx, found = await _as_admin(interaction, format)
        await actions.show_revision(ctx, found.key, await format_rules.undo(self.game, ctx.who, found.key))

    @group.command()
    async def redo(self, interaction: Interaction, format: FormatName) -> None:
        """Admins: bring back what a format's last undo took away

        Args:
            format: The format
        """
        ctx, found = await _as_admin(interaction, format)
        await actions.show_revision(ctx, found.key, await format_rules.redo(self.game, ctx.who, found.key))

    @group.command()
    async def export(self, interaction: Interaction, format: FormatName) -> None:
        """Download a format as a TOML file

        Args:
            format: The format
        """
        await actions.export(Context(interaction), format)

    @group.command(name="import")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, format: FormatName | None = None
    ) -> None:
        """Admins: make a format from a TOML file, or replace one's rules

        Args:
            file: As /format export writes it
            format: Whose rules to replace; if left out, the file's name picks a format or makes one
        """
        ctx, pack = await admin_context(interaction), self.game.pack
        given = await find(ctx, format, exactly=True)
        server, names = given.server, format_names(given.server, pack)

        def target(name: str) -> DuelFormat | None:
            if format:
                return given.format
            return format_called(server, pack, name, exactly=True) if names.spelt(name) else None

        def read(data: bytes) -> files.FormatFile:
            return files.read_format(data, file.filename, pack, lambda name: (target(name) or server).rules.ruleset)

        name, overrides = await read_attached(ctx, file, read, "format_file_too_large")
        if existing := target(name):
            await self._replace(ctx, await find(ctx, existing.key), overrides, named=bool(format))
        elif name:
            await actions.make(ctx, name, overrides)
        else:
            raise Refusal("format_file_unnamed")

    async def _replace(self, ctx: Context, found: Found, overrides: Overrides, *, named: bool) -> None:
        """It asks unless the admin `named` the format and the file has all that was set in it."""
        left_out = {key: value for key, value in found.format.stored.overrides.items() if key not in overrides}
        if left_out or not named:
            await actions.ask(ctx, found, "import", overrides, left_out)
        else:
            await actions.change(ctx, found.key, "import", lambda _: overrides, found.edition)

    async def _set_bans(
        self, ctx: Context, found: Found, species: str | None, moves: str | None, *, listed: bool
    ) -> None:
        if not (species or moves):
            raise Refusal("format_nothing_named")

        def new(now: DuelFormat) -> Overrides:
            typed = {"battle.banned_species": species, "battle.banned_moves": moves}
            lists = {
                key: listed_names(now.rules, PARAMETERS[key], names, self.game.pack, listed=listed)
                for key, names in typed.items()
                if names
            }
            return {**now.overrides, **lists}

        await actions.change(ctx, found.key, "set", new)

    def _typed(self, found: Found, key: str, value: str) -> tuple[str, object]:
        parameter = read_format_key(key, found.format.rules)
        with refusing_bad_rules():
            return parameter.key, parse_value(parameter, read_value(parameter, value), self.game.pack)
