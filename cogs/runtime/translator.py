"""Command descriptions in other languages. The English ones are the commands' docstrings."""

import discord
from discord import app_commands

from cogs.ui.text import language_of
from config.catalogue import ENGLISH, catalogue

Place = app_commands.TranslationContextLocation


class CommandTranslator(app_commands.Translator):
    """Names stay in English, so that any guide or friend can quote them."""

    def __init__(self) -> None:
        spoken = ((each, language_of(each)) for each in discord.Locale)
        # Each string is asked for in every one of Discord's locales, at every start.
        self._catalogues = {each.value: catalogue(language) for each, language in spoken if language != ENGLISH}

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        messages = self._catalogues.get(locale.value)
        message = messages.get(_key(string, context)) if messages else None
        return message if isinstance(message, str) else None


def _key(string: app_commands.locale_str, context: app_commands.TranslationContextTypes) -> str:
    if context.location is Place.command_description or context.location is Place.group_description:
        return f"command.{context.data.qualified_name}.about"
    if context.location is Place.parameter_description:
        return f"command.{context.data.command.qualified_name}.{context.data.display_name}"
    return str(string.extras.get("key", ""))
