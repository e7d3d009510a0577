"""The option that names a duel format."""

from discord import app_commands

from cogs.runtime.base_bot import Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, TypedText, suggesting
from cogs.ui.format_names import format_name
from engine.game.core.duel_formats import format_names, formats_of


@suggesting
async def any_format(ctx: Context, typed: str) -> Suggestions:
    server = await ctx.game.server(ctx.who.server_id)
    names = {each.key: each.name for each in formats_of(server, ctx.game.pack)}
    return [(format_name(ctx.t, key, names[key]), key) for key in format_names(server, ctx.game.pack).search(typed)]


class _FormatName(TypedText):
    async def autocomplete(self, interaction: Interaction, value: str, /) -> list[app_commands.Choice[str]]:  # type: ignore[override]
        return await any_format(interaction, value)


FormatName = app_commands.Transform[str, _FormatName]
"""A key or a name, for `find_format`."""
