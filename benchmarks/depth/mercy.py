"""mercy's own figures: how duels end, whether a bullet pattern is better, and whether the route needs steering.

Duels are between random species, with both sides on one policy.
- Endings and the order roll come from `skilled` duels. The roll is used only between equal HP, so a duel is counted as
  turning on it if its last exchange began with equal HP: an upper bound.
- Each pattern meets each other one equally often, in both seats, on `skilled` and again on `orders`.

A run of the route is floors 1 to 19 under one stance, with one life: it never loads a save. Only the path that empties
every zone takes optional encounters. Before each fight it sleeps at the inn if under 70% HP, buys the strongest armour
that it can afford (and, if it fights, weapon), and fills its bag to three with the zone's best food. Idle play makes
the same stops and purchases, and presses nothing in battle.
"""

import asyncio
import contextlib
import dataclasses
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, permutations
from typing import Literal, NamedTuple

from benchmarks.depth.figure import LAG_MS, Figure
from benchmarks.player import new_player
from engine.analysis.simulate import random_setups
from engine.combat.dice import seed_from
from engine.combat.kernel import Battle
from engine.combat.mercy import gear
from engine.combat.mercy.stats import inn_hp
from engine.combat.mercy.volleys import PATTERNS
from engine.combat.setup import SIDES, Setup, Side
from engine.combat.simulation import Pilot, play
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature, lineup
from engine.game.tower import merchant, mercy_route
from engine.game.tower.floor_setup import floor_setup
from engine.game.tower.progress import stakes_of
from engine.game.tower.runs import Run
from engine.game.tower.state import State, Wanderer
from engine.game.tower.styles import style_of

INN_BELOW, MEALS = 0.7, 3


class Path(NamedTuple):
    name: str
    stance: Literal["fight", "spare"]
    empties_zones: bool = False


PATHS = (Path("no kills", "spare"), Path("killing all it meets", "fight"), Path("emptying every zone", "fight", True))


def figures(battles: int, seed: int) -> Iterator[Figure]:
    for policy, count in (("skilled", 2 * battles), ("orders", 4 * battles)):
        duels = [play(setup, (Pilot(policy, LAG_MS),) * 2, keep=None) for setup in _pattern_duels(count, seed)]
        if policy == "skilled":
            yield from _endings(duels)
        yield from _patterns(duels, policy)
    yield from asyncio.run(_route(max(1, battles // 16), seed))


def _pattern_duels(count: int, seed: int) -> Iterator[Setup]:
    pairs = list(permutations(PATTERNS, 2))
    setups = random_setups(bundled_pack(), Rules(), "mercy", max(count, len(pairs)), seed)
    for setup, patterns in zip(setups, cycle(pairs)):
        first, second = (
            Side((dataclasses.replace(side.fighters[0], pattern=pattern),))
            for side, pattern in zip(setup.sides, patterns, strict=True)
        )
        yield dataclasses.replace(setup, sides=(first, second))


def _endings(duels: list[Battle]) -> Iterator[Figure]:
    reasons = Counter(duel.finish().reason for duel in duels)
    yield Figure("`skilled` duels ended by a kill", 100 * reasons["knockout"] / len(duels), 25, 100)
    yield Figure("`skilled` duels ended by a spare", 100 * reasons["spared"] / len(duels), 25, 100)
    yield Figure(
        "`skilled` duels that may turn on the order roll", 100 * sum(map(_was_level, duels)) / len(duels), 0, 10
    )


def _was_level(duel: Battle) -> bool:
    hp = {each.side: each.hp for each in duel.events if each.at < duel.now and each.hp >= 0}
    return hp[0] == hp[1]


def _patterns(duels: list[Battle], policy: str) -> Iterator[Figure]:
    scores: dict[str, list[float]] = {pattern: [] for pattern in PATTERNS}
    for duel in duels:
        winner = duel.finish().winner
        for side in SIDES:
            scores[duel.setup.sides[side].fighters[0].pattern].append(0.5 if winner is None else winner == side)
    for pattern, each in scores.items():
        yield Figure(f"Wins of the `{pattern}` pattern, both on `{policy}`", 100 * sum(each) / len(each), 45, 55)


async def _route(runs: int, seed: int) -> list[Figure]:
    found = []
    async with new_player(seed) as player, player.game.player_scope(player.who) as scope:
        members = await lineup(scope)
        for policy, low, high in (("orders", 0, 10), ("skilled", 50, 100)):
            for path in PATHS:
                finished = sum(_finishes(scope, members, policy, path, seed_from(seed, n)) for n in range(runs))
                found.append(Figure(f"Routes finished on `{policy}`, {path.name}", 100 * finished / runs, low, high))
    return found


def _finishes(scope: PlayerScope, members: list[Creature], policy: str, path: Path, seed: int) -> bool:
    """Each seed is a season of its own, so it meets other species."""
    state = State(kind="tower", ruleset="mercy", period=seed, wanderer=Wanderer(stance=path.stance))
    run, style = Run(0, 0, 0, 0, ranked=False, current=True, state=state), style_of(state)
    while mercy_route.on_route(state):
        _shop(state)
        run.step += 1
        stray = path.empties_zones and style.may_stray(state)
        floor = style.floor(scope, run, stray=stray)
        setup = dataclasses.replace(floor_setup(scope, state, members, floor)[1], seed=seed_from(seed, run.step))
        battle = play(setup, (Pilot(policy, LAG_MS), Pilot()))
        if battle.finish().winner != 0:
            return False
        stakes = stakes_of(run, floor, stray=stray)
        style.take_wounds(state, battle)
        state.gold += floor.gold
        style.remember(state, stakes, battle.finish())
        if not stray:
            style.move_on(scope, run, stakes)
    return True


def _shop(state: State) -> None:
    wanderer, zone = state.wanderer, mercy_route.ZONES[mercy_route.zone_of(state)]
    assert wanderer
    if state.health < INN_BELOW and state.gold >= zone.inn:
        merchant.spend(state, zone.inn)
        wanderer.hp = inn_hp(wanderer.lv)
    wanted = [each for each in reversed(zone.wares) if each in gear.ARMOURS]
    wanted += [each for each in reversed(zone.wares) if each in gear.WEAPONS and wanderer.stance == "fight"]
    meal = max((each for each in zone.wares if each in gear.ITEMS), key=lambda each: gear.ITEMS[each].heal)
    for item in (*wanted, *[meal] * (MEALS - len(state.items))):
        if item in gear.ITEMS or _power(item) > _power(wanderer.armour if item in gear.ARMOURS else wanderer.weapon):
            with contextlib.suppress(Refusal):
                merchant.purchase(state, item, sure=True)


def _power(piece: str) -> int:
    return (gear.WEAPONS | gear.ARMOURS)[piece].power
