"""No team climbs for ever. Finds the floor that stops the best teams, given more than any run can have.

Every floor is met at full HP with skilled play and many tries, holding every boon once for each boss passed.
Run `python -m benchmarks.ceiling [RULESET]`. Prints a Markdown table, and exits 1 if nothing stops a team.
"""

import asyncio
import dataclasses
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click

from benchmarks.player import heading, new_player, row
from engine.combat.elements import Element, Matchup, matchup
from engine.combat.interface import Outcome
from engine.combat.mercy import gear
from engine.combat.mercy.stats import EXP_FOR_LV, max_hp
from engine.combat.registry import RULESETS
from engine.combat.simulation import Pilot, play
from engine.combat.stats import MAX_IV, MAX_LEVEL, Rolls, Stats
from engine.content.pack.model import Pack, Species
from engine.game.core.context import PlayerScope
from engine.game.creatures.ownership import Creature
from engine.game.tower.boons import PERCENT
from engine.game.tower.floor_setup import floor_setup
from engine.game.tower.floors import BOSS_EVERY, ROUTE_FLOORS
from engine.game.tower.runs import Run
from engine.game.tower.squads import best_for
from engine.game.tower.state import BAG_SIZE, State, Wanderer
from engine.game.tower.styles import style_of

EVERY_BOON = [*PERCENT, "lull", "charm"]
DEEP_FLOORS = range(400, 500)
HEALING, LINGERING = ("heal", "drain"), ("poison", "burn", "sleep", "freeze")
DAMAGE_TAKEN = {Matchup.STRONG: 2.0, Matchup.NEUTRAL: 1.0, Matchup.WEAK: 0.5, Matchup.SCRATCH: 0.0}


class Team(NamedTuple):
    members: list[Creature]
    wanderer: Wanderer | None = None


def perfect(pack: Pack, chosen: list[Species], effects: tuple[str, ...] = ()) -> Team:
    """Level 100 with the best rolls. Up to two moves with these effects come first in each one's orders."""
    members = []
    for number, species in enumerate(chosen, 1):
        wanted = [move for move in species.known_at(MAX_LEVEL) if any(map(pack.moves[move].has, effects))][-2:]
        usual = pack.default_moves(species, MAX_LEVEL)
        moves = tuple(dict.fromkeys([*wanted, *usual]))[: len(usual)]
        orders = tuple(dict.fromkeys([*wanted, *pack.default_orders(species, moves)]))
        nature = "brawny" if species.base.attack > species.base.sp_attack else "bookish"
        rolls = Rolls(Stats(*[MAX_IV] * 6), 1100, nature)
        members.append(Creature(number, number, species, MAX_LEVEL, rolls, "", False, moves, orders, 0, False))
    return Team(members)


def themed_teams(pack: Pack, size: int) -> dict[str, Team]:
    def best(merit: Callable[[Species], float], effects: tuple[str, ...] = ()) -> Team:
        ranked = sorted(pack.final_forms, key=lambda each: (merit(each), sum(each.base)), reverse=True)
        return perfect(pack, ranked[:size], effects)

    def exposure(species: Species) -> float:
        return sum(min(DAMAGE_TAKEN[matchup(attack, own)] for own in species.elements) for attack in Element)

    def knows(effects: tuple[str, ...]) -> Callable[[Species], float]:
        return lambda each: any(pack.moves[move].has(name) for move in each.known_at(MAX_LEVEL) for name in effects)

    return {
        "Legendaries": best(lambda each: each.rarity == "legendary"),
        "Most immune": best(lambda each: -exposure(each)),
        "Healers and drainers": best(knows(HEALING), HEALING),
        "Tanks": best(lambda each: each.base.hp * (each.base.defense + each.base.sp_defense)),
        "Poison, burns and sleep": best(knows(LINGERING), LINGERING),
    }


def wanderers(pack: Pack) -> dict[str, Team]:
    """Under mercy the species lends no stats, so the teams are LV 20 with different gear and stances."""
    members, teams = perfect(pack, pack.final_forms[:1]).members, {}
    for stance in ("fight", "spare"):
        for weapon, armour in (("storm_rake", "gilded_shell"), (gear.INV_WEAPON, gear.INV_ARMOUR)):
            wanderer = Wanderer(exp=EXP_FOR_LV[-1], hp=max_hp(20), weapon=weapon, armour=armour, stance=stance)
            teams[f"{weapon}, {armour}".replace("_", " ").title() + f", {stance}"] = Team(members, wanderer)
    return teams


def attempt(scope: PlayerScope, ruleset: str, team: Team, floor: int, seed: int = 0) -> Outcome:
    """Odd seeds are left to standing orders, in case those do better than the skilled policy."""
    state = State(kind="tower", ruleset=ruleset, period=scope.server.season, floor=floor, wanderer=team.wanderer)
    state.boons, state.items = EVERY_BOON * ((floor - 1) // BOSS_EVERY), ["bean_feast"] * BAG_SIZE
    ahead = style_of(state).floor(scope, Run(0, 0, 0, 0, ranked=False, current=True, state=state))
    size = scope.rules.team_size(ruleset)
    members = best_for(ahead.twists, team.members, size) if len(team.members) > size else team.members
    _, setup = floor_setup(scope, state, members, ahead)
    pilots = (Pilot("orders" if seed % 2 else "skilled"), Pilot())
    return play(dataclasses.replace(setup, seed=1000 * floor + seed), pilots).finish()


def wall(scope: PlayerScope, ruleset: str, team: Team, tries: int, stride: int = 1) -> tuple[int | None, Counter[str]]:
    """The first floor lost on every try, and how. Easier floors below the growth are taken as cleared."""
    for floor in range(ROUTE_FLOORS + 1 if team.wanderer else MAX_LEVEL, DEEP_FLOORS.stop, stride):
        losses = Counter[str]()
        for seed in range(tries):
            if (outcome := attempt(scope, ruleset, team, floor, seed)).winner == 0:
                break
            losses[outcome.reason] += 1
        else:
            return floor, losses
    return None, Counter()


def contenders(scope: PlayerScope, ruleset: str) -> Iterator[tuple[str, Team]]:
    pack, size = scope.pack, scope.rules.team_size(ruleset)
    if ruleset == "mercy":
        yield from wanderers(pack).items()
        return
    yield from themed_teams(pack, size).items()
    yield "A squad for each twist", perfect(pack, pack.final_forms)

    def reach(species: Species) -> int:
        return wall(scope, ruleset, perfect(pack, [species] * size), tries=3, stride=BOSS_EVERY)[0] or DEEP_FLOORS.stop

    ranked = sorted(pack.final_forms, key=reach, reverse=True)
    yield "Search: best species together", perfect(pack, ranked[:size])
    yield f"Search: all {ranked[0].name}", perfect(pack, ranked[:1] * size)


async def measure(rulesets: list[str], tries: int, seed: int) -> bool:
    deep = f"Floors {DEEP_FLOORS[0]}–{DEEP_FLOORS[-1]} won"
    click.echo(heading("Ruleset", "Team", "Stopped on floor", "By knockout", "By time", deep))
    stopped = True
    async with new_player(seed) as player, player.game.player_scope(player.who) as scope:
        for ruleset in rulesets:
            for name, team in contenders(scope, ruleset):
                floor, losses = wall(scope, ruleset, team, tries)
                won = sum(attempt(scope, ruleset, team, each).winner == 0 for each in DEEP_FLOORS)
                stopped &= floor is not None
                click.echo(row(ruleset, name, floor or "never", losses["knockout"], losses["time"], won))
    return stopped


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("ruleset", type=click.Choice(list(RULESETS)), required=False)
@click.option("--tries", type=click.IntRange(1, 1000), default=100, help="Losses in a row that stop a team.")
@click.option("--seed", type=click.IntRange(0, 10**6), default=1, help="Decides the floors.")
def main(ruleset: str | None, tries: int, seed: int) -> None:
    sys.exit(not asyncio.run(measure([ruleset] if ruleset else list(RULESETS), tries, seed)))


if __name__ == "__main__":
    main()
