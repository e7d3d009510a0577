"""Writes docs/playing/commands.md from the command tree: `python -m scripts.command_reference`."""

import asyncio
from pathlib import Path
from typing import Any

import discord
from discord.app_commands import Command, Group, Parameter

from bot import FEATURES, Wildring
from config.settings import Settings

PAGE = Path(__file__).parent.parent / "docs" / "playing" / "commands.md"
HEAD = """# Commands

<!-- Written by `python -m scripts.command_reference`. Edit the commands' docstrings, not this page. -->

An option in [brackets] may be left out. Names are the same in every language. For who may use `/arena` and `/ruleset`,
see [Running a server](../admin/server.md).

| Command | Does | Options |
|---|---|---|
"""


async def render() -> str:
    bot = Wildring(Settings(_env_file=None, pack=None))
    for feature in FEATURES:
        await bot.add_cog(feature(bot))
    commands = [each for each in bot.tree.walk_commands() if not isinstance(each, Group)]
    return HEAD + "".join(map(_row, sorted(commands, key=lambda each: each.qualified_name)))


def _row(command: Command[Any, ..., Any]) -> str:
    names = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    usage = " ".join((f"/{command.qualified_name}", *names))
    cells = (f"`{usage}`", command.description, "<br>".join(map(_option, command.parameters)))
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def _option(option: Parameter) -> str:
    values = ", ".join(str(choice.value) for choice in option.choices)
    if option.type is not discord.AppCommandOptionType.string and None not in (option.min_value, option.max_value):
        values = f"{option.min_value:,}–{option.max_value:,}"
    return f"`{option.display_name}`: {option.description}" + (f" ({values})" if values else "")


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(render()), encoding="utf-8")
