"""`wildring pack`: write the roster out for a spreadsheet, and check an edited one."""

import json
from pathlib import Path

import click

from config.settings import load_settings
from engine.content.pack.files import bundled_pack, load_pack, write_pack
from engine.content.pack.model import Pack

_json = click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")


@click.group()
def command() -> None:
    """Export the roster as CSV tables, or check an edited pack."""


@command.command()
@click.argument("folder", type=click.Path(path_type=Path))
@_json
def export(folder: Path, as_json: bool) -> None:
    """Write the bundled roster to FOLDER, which must be new or empty."""
    write_pack(bundled_pack(), folder)
    _report(bundled_pack(), f"Wrote {click.format_filename(folder)}", as_json)


@command.command()
@click.argument("folder", type=click.Path(path_type=Path), required=False)
@_json
def check(folder: Path | None, as_json: bool) -> None:
    """Check the pack in FOLDER, or else the one the bot would use."""
    _report(load_pack(folder or load_settings().pack), "The pack is valid", as_json)


def _report(pack: Pack, outcome: str, as_json: bool) -> None:
    counts = {"species": len(pack.species), "moves": len(pack.moves), "pictures": len(pack.art)}
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    click.echo(json.dumps(counts) if as_json else f"{outcome}: {summary}.")
