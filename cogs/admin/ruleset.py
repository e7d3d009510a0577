"""/ruleset: anyone may look at a server's rules, and its admins may change them."""

import contextlib
from collections.abc import Mapping

import discord
from discord import app_commands

from cogs.admin.preview import show_preview
from cogs.admin.rule_files import read_attached
from cogs.admin.rule_options import (
    Value,
    keys,
    list_keys,
    listed_entries,
    read_key,
    read_value,
    unlisted_entries,
    values,
)
from cogs.runtime.access import admin_context, require_admin
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.options import RULESET_CHOICES, Typed, choices
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.admin import rules as screens
from cogs.ui.screens.admin.rule_changes import applied_screen, change_lines, history_screen, revision_screen
from engine.content.rules import files as rules_files
from engine.content.rules.keys import RuleError, changed, differences, flatten, stated_keys, with_values
from engine.content.rules.model import Rules
from engine.content.rules.writer import write_rules
from engine.game.admin import proposals, revisions
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.messages import Refusal
from engine.game.core.servers import DEFAULT_RULES, Server


async def _server(ctx: Context) -> Server:
    return await ctx.game.server(ctx.who.server_id)


class Ruleset(Feature):
    reach = Reach.EVEN_BANNED
    group = app_commands.Group(name="ruleset", description="See and tune this server's rules")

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
            await ctx.reply(Screen(body=screens.unread_line(ctx.t, server) or "", colour=WARNING))

    @group.command()
    @app_commands.choices(section=choices("section", screens.SECTIONS))
    async def show(self, interaction: Interaction, section: str = "") -> None:
        """See the rules this server plays by

        Args:
            section: Which part; the ruleset in use if left out
        """
        await self.open(Context(interaction), section)

    @group.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    async def use(self, interaction: Interaction, ruleset: str) -> None:
        """Admins: choose the server's ruleset

        Args:
            ruleset: The one for captures, the delve, and anything that names no other
        """
        await self._set(await admin_context(interaction), "ruleset", ruleset)

    @group.command(name="set")
    @app_commands.autocomplete(key=keys, value=values)
    async def set_value(self, interaction: Interaction, key: Typed, value: Value) -> None:
        """Admins: change one parameter

        Args:
            key: The parameter
            value: Its new value; for a list, names with commas between
        """
        ctx = await admin_context(interaction)
        server = await _server(ctx)
        parameter = read_key(key, server.rules)
        if not parameter.is_list:
            await self._set(ctx, parameter.key, read_value(parameter, value))
            return
        with refusing_bad_rules():
            proposed = changed(server.rules, {parameter.key: value}, self.game.pack)
        old, new = flatten(server.rules)[parameter.key], flatten(proposed)[parameter.key]
        if new and set(old) - set(new):
            await self._ask(ctx, server, "set", proposed, {parameter.key: tuple(sorted({*old, *new}))})
        else:
            await self._set(ctx, parameter.key, value, server.revision)

    @group.command()
    @app_commands.autocomplete(key=list_keys, value=unlisted_entries)
    async def add(self, interaction: Interaction, key: Typed, value: Value) -> None:
        """Admins: add to a list, such as the banned species

        Args:
            key: The list
            value: Names, with commas between
        """
        await self._set_entries(await admin_context(interaction), key, value, listed=True)

    @group.command()
    @app_commands.autocomplete(key=list_keys, value=listed_entries)
    async def remove(self, interaction: Interaction, key: Typed, value: Value) -> None:
        """Admins: remove from a list, such as the banned species

        Args:
            key: The list
            value: Names, with commas between
        """
        await self._set_entries(await admin_context(interaction), key, value, listed=False)

    @group.command()
    @app_commands.autocomplete(key=keys, value=values)
    async def preview(self, interaction: Interaction, key: Typed, value: Value) -> None:
        """Admins: simulate a change beside the present rules, before making it

        Args:
            key: The parameter
            value: The value to try
        """
        ctx = await admin_context(interaction)
        server = await _server(ctx)
        parameter = read_key(key, server.rules)
        with refusing_bad_rules():
            proposed = changed(server.rules, {parameter.key: read_value(parameter, value)}, self.game.pack)
        if not (changes := differences(server.rules, proposed)):
            raise Refusal("rules_unchanged")
        route = await self._proposal(ctx, server, "set", proposed)
        apply = Button(route, ctx.t("rules.apply"), "✅", Style.GREEN)
        await show_preview(ctx, server.rules, proposed, change_lines(ctx.t, changes), apply)

    @group.command()
    async def history(self, interaction: Interaction) -> None:
        """See who changed which rule, and when"""
        await self.turn_page(Context(interaction))

    @group.command()
    async def undo(self, interaction: Interaction) -> None:
        """Admins: take back the last change"""
        ctx = await admin_context(interaction)
        await ctx.show(applied_screen(ctx.t, await revisions.undo(self.game, ctx.who)))

    @group.command()
    async def redo(self, interaction: Interaction) -> None:
        """Admins: bring back what the last undo took away"""
        ctx = await admin_context(interaction)
        await ctx.show(applied_screen(ctx.t, await revisions.redo(self.game, ctx.who)))

    @group.command()
    async def reset(self, interaction: Interaction) -> None:
        """Admins: put every rule back to its default"""
        ctx = await admin_context(interaction)
        t, server = ctx.t, await _server(ctx)
        if not (changes := differences(server.rules, DEFAULT_RULES)) and not server.unread_rules:
            raise Refusal("rules_unchanged")
        confirm = Button(f"confirm:rules_reset:{server.revision}", t("rules.reset"), style=Style.RED)
        await ctx.show(
            Screen(
                t("rules.reset"),
                lines(screens.unread_line(t, server), change_lines(t, changes, 3000)),
                [[confirm]],
                colour=WARNING,
            )
        )

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Download the rules as a TOML file"""
        ctx = Context(interaction)
        server = await _server(ctx)
        file = (f"wildring-rules-{server.revision}.toml", write_rules(server.rules).encode())
        await ctx.reply(Screen(body=ctx.t("rules.exported"), files=[file]))

    @group.command(name="import")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Admins: replace the rules with those of a TOML file

        Args:
            file: As /ruleset export writes it; you are asked about any changed rule that it leaves out
        """
        ctx = await admin_context(interaction)
        rules = await read_attached(
            ctx, file, lambda data: rules_files.read_rules(data, file.filename, self.game.pack), "file_too_large"
        )
        server, stated = await _server(ctx), stated_keys(rules)
        if left_out := {key: old for key, (old, _) in differences(server.rules, rules).items() if key not in stated}:
            await self._ask(ctx, server, "import", rules, left_out)
        else:
            revision = await revisions.replace(self.game, ctx.who, rules, "import", after=server.revision)
            await ctx.show(applied_screen(ctx.t, revision))

    @on_press("rules")
    async def open(self, ctx: Context, section: str = "", page: int = 1, _direction: int = 0) -> None:
        server = await _server(ctx)
        section = section or "".join(ctx.values) or server.rules.ruleset
        await ctx.show(screens.rules_screen(ctx.t, server, section, page))

    @on_press("revisions")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(history_screen(ctx.t, await revisions.history(self.game, ctx.who.server_id, page)))

    @on_press("revision")
    async def open_revision(self, ctx: Context, number: int, page: int = 1, _: str = "") -> None:
        picked = [int(each) for each in ctx.values if each.isdecimal()]
        if not (found := await revisions.read(self.game, ctx.who.server_id, picked or [number])):
            raise Refusal("stale")
        screen = revision_screen(ctx.t, found[0], page)
        screen.rows.append([Button("revisions", ctx.t("rules.history"))])
        await ctx.show(screen)

    @on_press("confirm:rule")
    async def apply(self, ctx: Context, after: int, what: str, value: str = "") -> None:
        """`what` is a proposal's number, or a key that comes with its value."""
        await require_admin(ctx)
        if what.isdecimal():
            await ctx.show(applied_screen(ctx.t, await proposals.accept(self.game, ctx.who, int(what), after=after)))
        else:
            await self._set(ctx, what, value, after)

    @on_press("confirm:rules_reset")
    async def confirm_reset(self, ctx: Context, after: int) -> None:
        await require_admin(ctx)
        revision = await revisions.replace(self.game, ctx.who, DEFAULT_RULES, "reset", after=after)
        await ctx.show(applied_screen(ctx.t, revision))

    async def _set(self, ctx: Context, key: str, value: str, after: int | None = None) -> None:
        revision = await revisions.set_values(self.game, ctx.who, {key: value}, after=after)
        await ctx.show(applied_screen(ctx.t, revision))

    async def _set_entries(self, ctx: Context, key: str, names: str, *, listed: bool) -> None:
        parameter = read_key(key, (await _server(ctx)).rules)
        revision = await revisions.set_entries(self.game, ctx.who, parameter, names, listed=listed)
        await ctx.show(applied_screen(ctx.t, revision))

    async def _ask(self, ctx: Context, server: Server, action: str, rules: Rules, kept: Mapping[str, object]) -> None:
        """Before a change that drops what the admin did not mention. `kept` has the values that would drop nothing."""
        t, changes = ctx.t, differences(server.rules, rules)
        buttons = [Button(await self._proposal(ctx, server, action, rules), t(f"rules.drop.{action}"), style=Style.RED)]
        with contextlib.suppress(RuleError):  # the old values may not go with the new
            if differences(server.rules, keeping := with_values(rules, kept, self.game.pack)):
                route = await self._proposal(ctx, server, action, keeping)
                buttons.append(Button(route, t(f"rules.keep.{action}"), style=Style.GREEN))
        asked = {key: change for key, change in changes.items() if key not in kept}
        body = lines(
            t(f"rules.ask.{action}"),
            change_lines(t, {key: changes[key] for key in kept}, 2200),
            *(("", t("rules.file_sets"), change_lines(t, asked, 1000)) if asked else ()),
            "",
            t("preview.unchanged"),
        )
        await ctx.show(Screen(body=body, rows=[buttons], colour=WARNING))

    async def _proposal(self, ctx: Context, server: Server, action: str, rules: Rules) -> str:
        """The id of a button that applies these rules."""
        return f"confirm:rule:{server.revision}:{await proposals.propose(self.game, ctx.who, action, rules)}"
