"""The entries under Apps when a member is right-clicked."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from cogs.runtime.base_bot import BaseBot, Interaction
from cogs.runtime.context import Context
from config.catalogue import ENGLISH


def add_user_command(bot: BaseBot, key: str, handler: Callable[[Context, discord.User], Awaitable[None]]) -> None:
    """`key` names it in the catalogues. It comes through the same door as a slash command."""

    async def run(interaction: Interaction, member: discord.User) -> None:
        await handler(Context(interaction), member)

    name = app_commands.locale_str(bot.texts[ENGLISH](key), key=key)
    bot.tree.add_command(app_commands.ContextMenu(name=name, callback=run))
