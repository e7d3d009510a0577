"""/ruleset: anyone may look at a server's rules, and its admins may change them."""

import asyncio
import contextlib

import discord
from discord import app_commands

from cogs.runtime.access import admin_context, require_admin
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.options import RULESET_CHOICES, Suggestions, Typed, choices, suggesting
from cogs.runtime.preview import show_preview
from cogs.runtime.router import on_press
from cogs.ui.markup import clip
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens import rules as screens
from engine.content.rules import files as rules_files
from engine.content.rules.keys import LONGEST_VALUE, PARAMETERS, changed, differences, flatten, resolve_key, search_keys
from engine.content.rules.writer import write_rules
from engine.game.admin import revisions
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.messages import Refusal
from engine.game.core.servers import DEFAULT_RULES, Server

Value = app_commands.Range[str, 1, LONGEST_VALUE]
DOWNLOAD_SECONDS = 2


async def _server(ctx: Context) -> Server:
    return await ctx.game.server(ctx.who.server_id)


@suggesting
async def keys(ctx: Context, typed: str) -> Suggestions:
    t, rules = ctx.t, (await _server(ctx)).rules
    values = {key: clip(screens.value_text(value), 12) for key, value in flatten(rules).items()}
    return [
        (f"{key} = {values[key]} ({screens.range_text(t, PARAMETERS[key])}) {t(f'parameter.{key}')}", key)
        for key in search_keys(typed, rules.ruleset)[:25]
    ]


@suggesting
async def values(ctx: Context, typed: str) -> Suggestions:
    t, pack, rules = ctx.t, ctx.game.pack, (await _server(ctx)).rules
    with refusing_bad_rules():
        parameter = resolve_key(str(ctx.interaction.namespace.key or ""), rules.ruleset)
    if parameter.kind in ("species", "moves"):
        earlier, comma, last = typed.rpartition(",")
        names = pack.species_by_name if parameter.kind == "species" else pack.moves_by_name
        lists = ["none"] * (not typed) + [f"{earlier}{comma}{name}" for name in names.search(last)]
        return [(each, each) for each in lists if len(each) <= 100]
    if parameter.kind in ("switch", "choice"):
        return [(each, each) for each in parameter.choices or ("true", "false")]
    marks = {"now": flatten(rules), "default": flatten(DEFAULT_RULES)}
    known = {mark: screens.value_text(each[parameter.key]) for mark, each in marks.items()}
    own = [(f"{typed} ({screens.range_text(t, parameter)})", typed)] if 0 < len(typed.strip()) <= 30 else []
    return [*own, *((t(f"rules.{mark}", value=value), value) for mark, value in known.items())]


class Ruleset(Feature):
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
        await self._set(await admin_context(interaction), key, value)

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
        with refusing_bad_rules():
            proposed = changed(server.rules, {key: value}, self.game.pack)
        if not (changes := differences(server.rules, proposed)):
            raise Refusal("rules_unchanged")
        ((key, (_, new)),) = changes.items()
        route = f"confirm:rule:{server.revision}:{key}:{new if isinstance(new, float) else screens.value_text(new)}"
        apply = Button(route, ctx.t("rules.apply"), "✅", Style.GREEN) if len(route) <= 100 else None
        await show_preview(ctx, server.rules, proposed, screens.change_lines(changes), apply)

    @group.command()
    async def history(self, interaction: Interaction) -> None:
        """See who changed which rule, and when"""
        await self.turn_page(Context(interaction))

    @group.command()
    async def undo(self, interaction: Interaction) -> None:
        """Admins: take back the last change"""
        ctx = await admin_context(interaction)
        await ctx.show(screens.revision_screen(ctx.t, await revisions.undo(self.game, ctx.who)))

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
                lines(screens.unread_line(t, server), screens.change_lines(changes)),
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
            file: As /ruleset export writes it; whatever it leaves out goes back to the default
        """
        ctx = await admin_context(interaction)
        if file.size > rules_files.MAX_BYTES:
            raise Refusal("file_too_large", name=file.filename, limit=rules_files.MAX_BYTES // 1024)
        try:
            data = await asyncio.wait_for(file.read(), DOWNLOAD_SECONDS)
        except DELIVERY_ERRORS:
            raise Refusal("file_unreadable", name=file.filename) from None
        with refusing_bad_rules():
            rules = rules_files.read_rules(data, file.filename, self.game.pack)
        await ctx.show(screens.revision_screen(ctx.t, await revisions.replace(self.game, ctx.who, rules, "import")))

    @on_press("rules")
    async def open(self, ctx: Context, section: str = "") -> None:
        server = await _server(ctx)
        await ctx.show(screens.rules_screen(ctx.t, server, section or "".join(ctx.values) or server.rules.ruleset))

    @on_press("revisions")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(screens.history_screen(ctx.t, await revisions.history(self.game, ctx.who.server_id, page)))

    @on_press("confirm:rule")
    async def apply(self, ctx: Context, after: int, key: str, value: str) -> None:
        await require_admin(ctx)
        await self._set(ctx, key, value, after)

    @on_press("confirm:rules_reset")
    async def confirm_reset(self, ctx: Context, after: int) -> None:
        await require_admin(ctx)
        revision = await revisions.replace(self.game, ctx.who, DEFAULT_RULES, "reset", after=after)
        await ctx.show(screens.revision_screen(ctx.t, revision))

    async def _set(self, ctx: Context, key: str, value: str, after: int | None = None) -> None:
        revision = await revisions.set_values(self.game, ctx.who, {key: value}, after=after)
        await ctx.show(screens.revision_screen(ctx.t, revision))
