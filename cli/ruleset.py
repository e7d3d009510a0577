"""`wildring ruleset`: write a rules file to edit, and check one before importing it."""

import json
from pathlib import Path

import click

from config.errors import SetupError
from config.settings import load_settings
from config.text_files import read_bytes
from engine.content.pack.files import load_pack
from engine.content.rules.files import MAX_BYTES, presets, read_rules
from engine.content.rules.keys import PARAMETERS, RuleError, differences, flatten
from engine.content.rules.model import Rules
from engine.content.rules.writer import write_rules


@click.group()
def command() -> None:
    """Export a ruleset as TOML, or check an edited one."""


@command.command()
@click.argument("ruleset", type=click.Choice(PARAMETERS["ruleset"].choices, case_sensitive=False))
def export(ruleset: str) -> None:
    """Print a preset as TOML, with each key's range."""
    click.echo(write_rules(presets()[ruleset]), nl=False)


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print every parameter, as read.")
def check(file: Path, as_json: bool) -> None:
    """Read FILE as `/ruleset import` would."""
    try:
        rules = read_rules(read_bytes(file, MAX_BYTES), file.name, load_pack(load_settings().pack))
    except RuleError as error:
        raise SetupError(str(error)) from None
    if as_json:
        click.echo(json.dumps({"parameters": rules.of(rules.ruleset).model_dump() | flatten(rules)}))
        return
    changes = differences(Rules(ruleset=rules.ruleset), rules)
    click.echo(f"Valid {rules.ruleset} rules. Changes from the defaults: {len(changes)}")
    for key, (old, new) in changes.items():
        click.echo(f"  {key}: {json.dumps(old)} -> {json.dumps(new)}")
