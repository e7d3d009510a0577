"""The language of what is said to a whole channel."""

import discord

from cogs.runtime.base_bot import BaseBot
from cogs.ui.text import Text, language_of


async def server_text(bot: BaseBot, server_id: int) -> Text:
    """The one that admins chose for the game, else the one they chose in Discord."""
    guild, language = bot.get_guild(server_id), (await bot.game.server(server_id)).language
    return bot.texts[language or language_of(guild.preferred_locale if guild else discord.Locale.american_english)]
