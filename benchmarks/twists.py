"""Whether each twist calls for another team. Run `python -m benchmarks.twists`. Prints a Markdown table.

Each player owns some lines at random, and their usual team is the strongest of them, all at one level. The squad is the
one that the lobby offers. Both meet the same bosses on standing orders, with the twist and without it.
"""

import asyncio
import dataclasses
from collections.abc import Sequence

import click

from benchmarks.player import heading, new_player, row
from engine.combat.dice import dice_from, pick, shuffled
from engine.combat.elements import Element
from engine.combat.kernel import Battle
from engine.combat.stats import AVERAGE_ROLLS
from engine.game.core.context import PlayerScope
from engine.game.creatures.ownership import Creature
from engine.game.tower.floor_setup import floor_setup
from engine.game.tower.floors import tower_floor
from engine.game.tower.squads import best_for
from engine.game.tower.state import State
from engine.game.tower.twist_kinds import FOR_A_PARTY, PAINTED, Twist, painted
from engine.game.tower.twists import as_foe, fits_any

FLOOR, LEVEL, LINES = 40, 39, 25


def collection(scope: PlayerScope, seed: int) -> list[Creature]:
    pack = scope.pack
    lines = shuffled(dice_from(seed, "owned"), [each for each in pack.first_forms if each.rarity != "legendary"])
    forms = (pack.form_at(each, LEVEL) for each in lines[:LINES])
    return [Creature(n, n, each, LEVEL, AVERAGE_ROLLS, "", False, (), (), 0, False) for n, each in enumerate(forms, 1)]


def wins(scope: PlayerScope, ruleset: str, team: Sequence[Creature], twists: tuple[Twist, ...], seed: int) -> bool:
    state = State(kind="tower", ruleset=ruleset, period=seed, floor=FLOOR)
    floor = tower_floor(scope, state)
    floor = floor._replace(foes=tuple(as_foe(twists, each) for each in floor.foes), twists=twists)
    setup = dataclasses.replace(floor_setup(scope, state, team, floor)[1], seed=seed)
    return Battle(setup, keep=0).finish().winner == 0


def trial(scope: PlayerScope, ruleset: str, twist: Twist, seed: int) -> tuple[bool, ...]:
    twists = (painted(pick(dice_from(seed), list(Element))) if twist.name.startswith(PAINTED) else twist,)
    owned, size = collection(scope, seed), scope.rules.team_size(ruleset)
    usual = best_for((), owned, size)
    squad = best_for(twists, [each for each in owned if each in usual or fits_any(twists, each.species)], size)
    return tuple(wins(scope, ruleset, team, held, seed) for held in (twists, ()) for team in (usual, squad))


async def measure(players: int, seed: int) -> None:
    click.echo(heading("Ruleset", "Twist", "Usual team", "Squad", "Usual, no twist", "Squad, no twist"))
    async with new_player(seed) as player, player.game.player_scope(player.who) as scope:
        for ruleset in ("tempo", "formation"):
            for twist in FOR_A_PARTY:
                results = [trial(scope, ruleset, twist, 10_000 * seed + each) for each in range(players)]
                shares = (f"{sum(each) / players:.0%}" for each in zip(*results, strict=True))
                click.echo(row(ruleset, twist.name.partition(":")[0], *shares))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--players", type=click.IntRange(1, 10_000), default=200)
@click.option("--seed", type=click.IntRange(0, 10**6), default=2201)
def main(players: int, seed: int) -> None:
    asyncio.run(measure(players, seed))


if __name__ == "__main__":
    main()
