"""`wildring format`: write a duel format's file to edit, and check one before importing it."""

import json
from pathlib import Path

import click

from config.catalogue import ENGLISH, catalogue
from config.errors import SetupError
from config.settings import load_settings
from config.text_files import read_bytes
from engine.content.pack.files import load_pack
from engine.content.rules.files import MAX_BYTES, format_name_in, read_format
from engine.content.rules.keys import RuleError
from engine.content.rules.model import Rules
from engine.content.rules.overrides import BUILT_IN, checked, laid_over
from engine.content.rules.writer import write_format
from engine.game.admin.format_list import tidy_format_name
from engine.game.core.duel_formats import built_in_called
from engine.game.core.messages import Refusal


@click.group()
def command() -> None:
    """Export a duel format as TOML, or check an edited one."""


@command.command()
@click.argument("built_in", type=click.Choice(list(BUILT_IN), case_sensitive=False))
def export(built_in: str) -> None:
    """Print a copy of a built-in format as TOML, with each key's range."""
    overrides = BUILT_IN[built_in]
    click.echo(write_format("My format", laid_over(Rules(), overrides), overrides), nl=False)


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print its name and what it sets, as read.")
def check(file: Path, as_json: bool) -> None:
    """Read FILE as `/ruleset import` would, on a server with the default rules."""
    pack = load_pack(load_settings().pack)
    try:
        name = format_name_in(data := read_bytes(file, MAX_BYTES), file.name)
        overrides = read_format(data, file.name, pack, Rules(), _ruleset_of(name))
        checked(Rules(), built_in_called(name), {}, overrides, pack)
        name = name and tidy_format_name(name)
    except RuleError as error:
        raise SetupError(str(error)) from None
    except Refusal as refusal:
        raise SetupError(f"name: {catalogue(ENGLISH)[refusal.note.key]}".format_map(refusal.note.values)) from None
    overrides = dict(sorted(overrides.items()))
    if as_json:
        click.echo(json.dumps({"name": name, "overrides": overrides}))
        return
    click.echo(f"Valid format: {name}" if name else "Valid, but with no name it can only replace a format's rules.")
    for key, value in overrides.items():
        click.echo(f"  {key}: {json.dumps(value)}")


def _ruleset_of(name: str) -> str:
    return laid_over(Rules(), BUILT_IN.get(built_in_called(name), {})).ruleset
