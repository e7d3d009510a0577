"""The entry point: finds the subcommand, and turns every expected failure into one line."""

import importlib
import sys
from collections.abc import Sequence

import click

from config.errors import SetupError

COMMANDS = {
    "run": "cli.run",
    "demo": "cli.demo.serve",
    "doctor": "cli.doctor",
    "health": "cli.health",
    "backup": "cli.backup",
    "restore": "cli.restore",
    "accept": "cli.accept",
    "move-to-postgres": "cli.move_to_postgres",
    "export": "cli.export",
    "format": "cli.format",
    "ruleset": "cli.ruleset",
    "pack": "cli.pack",
    "simulate": "cli.simulate",
    "calc": "cli.calc",
}
"""Each is the `command` of that module, imported only when asked for."""


class Wildring(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(COMMANDS[cmd_name]).command
        return command


@click.group(cls=Wildring)
@click.version_option(package_name="wildring")
def wildring() -> None:
    """A creature battle arena that lives in Discord."""


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return int(wildring.main(arguments, prog_name="wildring", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        click.echo(" ".join(error.format_message().split()), err=True)
        return error.exit_code
    except SetupError as error:
        click.echo(" ".join(str(error).split()), err=True)
        return 1
    except click.Abort:
        return 130


if __name__ == "__main__":
    sys.exit(main())
