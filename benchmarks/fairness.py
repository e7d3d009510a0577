"""Is it a game? Measures fair seats, the worth of skill and of a fast connection, and the length of a duel.

Run `python -m benchmarks.fairness [RULESET]`. Exits 1 if any figure misses its target on any seed.
"""

import sys
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import click

from engine import Summary, simulate
from engine.combat.registry import RULESETS


class Figure(NamedTuple):
    name: str
    value: float
    low: float
    high: float
    unit: str = "%"

    @property
    def met(self) -> bool:
        return self.low <= self.value <= self.high


def score(summary: Summary) -> float:
    """The first seat's wins as a percentage, with a draw as half a win."""
    return 100 * (summary.wins[0] + summary.draws / 2) / summary.battles


def figures(ruleset: str, battles: int, seed: int) -> Iterator[Figure]:
    run = partial(simulate, ruleset, battles=battles, seed=seed, mirror=True)
    idle = run()
    yield Figure("orders v orders", score(idle), 45, 55)
    yield Figure("random v random", score(run(a="random", b="random")), 45, 55)
    yield Figure("skilled v skilled", score(run(a="skilled", b="skilled", lag_a=500, lag_b=500)), 45, 55)
    yield Figure("skilled at 500 ms v orders", score(run(a="skilled", lag_a=500)), 65, 100)
    yield Figure("skilled at 50 ms v at 800 ms", score(run(a="skilled", b="skilled", lag_a=50, lag_b=800)), 45, 55)
    yield Figure("median duel on orders", idle.median_seconds, 30, 150, " s")
    yield Figure("duels on orders at the cap", 100 * idle.timeouts / battles, 0, 5)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("ruleset", type=click.Choice(list(RULESETS)), required=False)
@click.option("--battles", type=click.IntRange(1, 100_000), default=1000, help="Mirror battles for each figure.")
@click.option("--seed", "seeds", type=int, multiple=True, default=(1, 2, 3), help="Repeat for several seeds.")
def main(ruleset: str | None, battles: int, seeds: tuple[int, ...]) -> None:
    missed = False
    for name in [ruleset] if ruleset else RULESETS:
        for seed in seeds:
            click.echo(f"{name}, seed {seed}, {battles:,} mirror battles each")
            for figure in figures(name, battles, seed):
                missed |= not figure.met
                value, target = f"{figure.value:.1f}{figure.unit}", f"{figure.low}-{figure.high}{figure.unit}"
                click.echo(f"  {figure.name:<30}{value:>8}  target {target:<9} {'ok' if figure.met else 'MISSED'}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
