"""`wildring calc`: one hit, worked out by the code that battles use. One module per ruleset."""

import click

from cli.calc import formation, mercy, tempo


@click.group("calc", commands=[tempo.command, formation.command, mercy.command])
def command() -> None:
    """Work out the damage of one hit under the default rules."""
