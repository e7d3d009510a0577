"""`wildring pack`: write the roster out for a spreadsheet, and check an edited one."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from config.errors import SetupError
from config.settings import load_settings
from engine.content.pack.files import bundled_pack, read_pack, write_pack
from engine.content.pack.findings import MAX_FAULTS, Findings, PackFaults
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
    folder, findings = folder or load_settings().pack, Findings()
    try:
        pack = read_pack(folder.expanduser(), findings) if folder else bundled_pack()
    except PackFaults as error:
        if (count := len(error.faults)) == 1:
            raise
        for fault in error.faults:
            click.echo(fault, err=True)
        stopped = ", and the check stopped there" if count >= MAX_FAULTS else ""
        raise SetupError(f"The pack has {count:,} faults{stopped}.") from None
    finally:
        for warning in findings.warnings:
            click.echo(f"Warning: {warning}", err=True)
    outcome = "The pack is valid, with warnings" if findings.warnings else "The pack is valid"
    _report(pack, outcome, as_json, findings.warnings)


def _report(pack: Pack, outcome: str, as_json: bool, warnings: Sequence[str] = ()) -> None:
    counts = {"species": len(pack.species), "moves": len(pack.moves), "pictures": len(pack.art)}
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())
    click.echo(json.dumps({**counts, "warnings": warnings}) if as_json else f"{outcome}: {summary}.")
