"""Are duels won by play? Measures fairness, depth and balance under the default rules.

Run `python -m benchmarks.depth [PART]...`. Prints Markdown, and exits 1 if any figure misses its target.
"""

import sys
from importlib import import_module
from multiprocessing import Pool
from typing import NamedTuple

import click

from benchmarks.depth.figure import Figure, Table, table_of
from engine.combat.registry import RULESETS

TEAM_RULESETS = ("tempo", "formation")
PARTS: dict[str, tuple[str, ...]] = {
    "fairness": (*RULESETS,),
    "slow_channel": (*RULESETS,),
    "one_liners": (*RULESETS,),
    "exploits": (*RULESETS,),
    "copies": ("formation",),
    "roster": TEAM_RULESETS,
    "traits": TEAM_RULESETS,
    "teams": TEAM_RULESETS,
    "movesets": (),
    "styles": (),
    "mercy": (),
    "progress": (),
    "rental": (),
    "raid": (),
}
"""Each is a module here with `figures(battles, seed)`. One that lists rulesets is run for each, as a third argument."""


class Job(NamedTuple):
    part: str
    arguments: tuple[int, int] | tuple[int, int, str]

    @property
    def title(self) -> str:
        return ", ".join(map(str, (self.part, *self.arguments[2:])))


def measure(job: Job) -> list[Figure | Table]:
    return list(import_module(f"benchmarks.depth.{job.part}").figures(*job.arguments))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("parts", type=click.Choice(list(PARTS)), nargs=-1)
@click.option(
    "--ruleset", "only", type=click.Choice(list(RULESETS)), help="Narrows the parts that run for each ruleset."
)
@click.option("--battles", type=click.IntRange(1, 100_000), default=1000, help="Every sample grows with this.")
@click.option("--seed", type=click.IntRange(1), default=1001, help="Tune on seeds below 100, and measure on others.")
@click.option("--processes", type=click.IntRange(1, 64), default=2, help="Does not change the results.")
def main(parts: tuple[str, ...], only: str | None, battles: int, seed: int, processes: int) -> None:
    jobs = []
    for part in parts or PARTS:
        every = [Job(part, (battles, seed, name)) for name in PARTS[part] if only in (None, name)]
        jobs += every if PARTS[part] else [Job(part, (battles, seed))]
    if not jobs:
        raise click.UsageError(f"None of those parts is measured under {only}.")
    click.echo(f"Seed {seed}, `--battles {battles}`.\n")
    missed = []
    with Pool(processes) as pool:
        for job, found in zip(jobs, pool.imap(measure, jobs), strict=True):
            figures = [each for each in found if isinstance(each, Figure)]
            click.echo(f"## {job.title}\n")
            for table in (table_of(figures), *(each for each in found if isinstance(each, Table))):
                click.echo(str(table))
            missed += [f"- {job.title}: {'; '.join(figure.row)}" for figure in figures if not figure.met]
    click.echo("\n".join(["## Misses\n", *missed]) if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
