"""Imports a file of rules, or of a format, that an admin has attached."""

import asyncio

import discord

from cogs.admin import rule_actions as actions
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from engine.content.rules import files
from engine.content.rules.keys import flatten, stated_keys
from engine.content.rules.overrides import Overrides
from engine.game.admin.layers import Layer, layer_of, refusing_bad_rules
from engine.game.core.duel_formats import format_names
from engine.game.core.messages import Refusal

DOWNLOAD_SECONDS = 2


async def import_file(ctx: Context, given: Layer, file: discord.Attachment) -> None:
    """It asks before it drops a rule that the file leaves out, or changes a format that only the file names."""
    if file.size > files.MAX_BYTES:
        raise Refusal("file_too_large", name=file.filename, limit=files.MAX_BYTES // 1024)
    try:
        data = await asyncio.wait_for(file.read(), DOWNLOAD_SECONDS)
    except DELIVERY_ERRORS:
        raise Refusal("file_unreadable", name=file.filename) from None
    async with ctx.bot.heavy_work.turn(ctx.who):
        with refusing_bad_rules():
            layer, name, overrides = await asyncio.to_thread(_read, given, data, file.filename)
    if name and not layer.format:
        await actions.make_format(ctx, name, overrides)
    elif left_out := {key: value for key, value in layer.overrides.items() if key not in overrides}:
        await actions.ask(ctx, layer, "import", overrides, {**left_out, **overrides})
    elif layer.key != given.key:
        await actions.ask(ctx, layer, "import", overrides)
    else:
        await actions.change(ctx, layer, lambda _: overrides, layer.edition, "import")


def _read(layer: Layer, data: bytes, filename: str) -> tuple[Layer, str, Overrides]:
    """Whose rules the file holds, the name in it, and what it sets."""
    server, pack, name = layer.server, layer.pack, files.format_name_in(data, filename)
    if not (name or layer.format):
        stated = stated_keys(rules := files.read_rules(data, filename, pack))
        return layer, name, {key: value for key, value in flatten(rules).items() if key in stated}
    if not layer.format and format_names(server, pack).spelt(name):
        layer = layer_of(server, pack, name)
    return layer, name, files.read_format(data, filename, pack, server.rules, layer.rules.ruleset)
