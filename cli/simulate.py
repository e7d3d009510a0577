"""`wildring simulate`: many duels between random teams, to measure the rules."""

import dataclasses
import json

import click

from engine.analysis.simulate import simulate
from engine.combat.registry import DEFAULT_RULESET, RULESETS
from engine.combat.simulation import Summary, policies

MAX_BATTLES = 100_000
LAG = click.IntRange(0, 60_000)
POLICY = click.Choice(list(dict.fromkeys(name for ruleset in RULESETS for name in policies(ruleset))))


@click.command("simulate", context_settings={"show_default": True})
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default=DEFAULT_RULESET, help="The rules to play by.")
@click.option("--battles", type=click.IntRange(1, MAX_BATTLES), default=1000, help="How many duels to play.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same duels.")
@click.option("--mirror", is_flag=True, help="Give both seats the same team.")
@click.option("--a", type=POLICY, default="orders", help="The first seat's policy.")
@click.option("--b", type=POLICY, default="orders", help="The second seat's policy.")
@click.option("--lag-a", type=LAG, default=0, metavar="MS", help="How late the first seat's presses arrive.")
@click.option("--lag-b", type=LAG, default=0, metavar="MS", help="How late the second seat's presses arrive.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    *, ruleset: str, battles: int, seed: int, mirror: bool, a: str, b: str, lag_a: int, lag_b: int, as_json: bool
) -> None:
    """Play duels between random teams and count the results.

    `orders` never presses. Once a frame (2 s), `random` presses any button and `skilled` plays to win.
    The others follow one simple rule, and each belongs to one ruleset.
    """
    try:
        summary = simulate(ruleset, battles=battles, seed=seed, mirror=mirror, a=a, b=b, lag_a=lag_a, lag_b=lag_b)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(dataclasses.asdict(summary)) if as_json else _table(summary, a, b))


def _table(summary: Summary, a: str, b: str) -> str:
    def share(count: int) -> str:
        return f"{count:,} ({count / summary.battles:.1%})"

    rows = {
        "Battles": f"{summary.battles:,}",
        f"Wins, a ({a})": share(summary.wins[0]),
        f"Wins, b ({b})": share(summary.wins[1]),
        "Draws": share(summary.draws),
        "Reached the cap": share(summary.timeouts),
        "Median length": f"{summary.median_seconds:g} s",
        "Moves used": f"{summary.moves:,}",
    }
    return "\n".join(f"{label:<19}{value}" for label, value in rows.items())
