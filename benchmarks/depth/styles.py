"""Is there more than one way to build a tempo team? Each style meets the others taken together.

A team is of a style if every member's moves are, and at least one member's trait is. No moveset is of two styles.
Members are final forms that are not legendary, each with the best moves that a search finds within the style.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from statistics import fmean

from benchmarks.depth.figure import LAG_MS, Figure, Table
from benchmarks.depth.movesets import LEVEL, RULES, Moveset, MovesetSearch
from engine.combat.dice import Dice, dice_from, seed_from, shuffled
from engine.combat.moves import Move
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play
from engine.combat.stats import roll
from engine.combat.traits.definitions import TRAITS, Deed, When
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack

VIABLE, LEAST_VIABLE = 45, 4
PILOTS = {"`skilled`": Pilot("skilled", LAG_MS), "standing orders": Pilot()}
TRAITS_OF = {
    "rush": {name for name, each in TRAITS.items() if each.when in (When.RHYTHM, When.TRIUMPHS)},
    "wind-up": {name for name, each in TRAITS.items() if each.when in (When.UNLEASHES, When.STRUCK)},
    "set-up": {name for name, each in TRAITS.items() if each.deed is Deed.SHIELD or each.when is When.DOOMED},
    "attrition": {name for name, each in TRAITS.items() if each.deed in (Deed.HEAL, Deed.BURN)},
    "control": {name for name, each in TRAITS.items() if each.deed in (Deed.DELAY, Deed.PARALYSE, Deed.LULL)},
}
_RAISES_ATTACK = ("attack", "sp_attack")
_OUTLASTS = ("heal", "shield", "defense", "sp_defense", "burn", "poison")


def style_of(moves: Sequence[Move]) -> str | None:
    """Attacks alone are rush with no wind-up, and wind-up with two. Status moves decide, if they all agree."""
    if styles := {_style_of_status(move) for move in moves if not move.power}:
        return styles.pop() if len(styles) == 1 else None
    windups = sum(bool(move.windup_ms) for move in moves)
    return "wind-up" if windups > 1 else None if windups else "rush"


def _style_of_status(move: Move) -> str:
    if any(map(move.has, _RAISES_ATTACK)):
        return "set-up"
    return "attrition" if any(map(move.has, _OUTLASTS)) else "control"


def members(search: MovesetSearch, style: str) -> dict[str, Moveset]:
    pack = search.pack

    def fits(moves: Moveset) -> bool:
        return style_of([pack.moves[move] for move in moves]) == style

    tuned = {each.id: search.tuned(each, fits) for each in pack.final_forms if each.rarity != "legendary"}
    return {name: moves for name, moves in tuned.items() if moves}


def random_team(pack: Pack, style: str, pool: dict[str, Moveset], dice: Dice) -> Side:
    drawn = [pack.species[name] for name in shuffled(dice, list(pool))]
    keystone = next(each for each in drawn if each.trait in TRAITS_OF[style])
    team = [keystone, *(each for each in drawn if each is not keystone)][: RULES.team_size("tempo")]
    return Side(tuple(pack.fighter(each, LEVEL, roll(dice), pool[each.id]) for each in shuffled(dice, team)))


def meetings(
    pack: Pack, pools: dict[str, dict[str, Moveset]], pilot: Pilot, duels: int, seed: int
) -> dict[tuple[str, str], float]:
    """The percentage that each style wins against each other, with `duels` in each seat."""
    scores = defaultdict(list)
    for pair in permutations(pools, 2):
        for number in range(duels):
            dice = dice_from(seed, *pair, number, "teams")
            first, second = (random_team(pack, style, pools[style], dice) for style in pair)
            setup = RULES.setup("tempo", seed_from(seed, *pair, number), (first, second))
            winner = play(setup, (pilot, pilot)).finish().winner
            score = 0.5 if winner is None else 1 - winner
            scores[pair].append(score)
            scores[pair[1], pair[0]].append(1 - score)
    return {pair: 100 * fmean(values) for pair, values in scores.items()}


def figures(battles: int, seed: int) -> Iterator[Figure | Table]:
    pack = bundled_pack()
    search = MovesetSearch(pack, battles // 700 + 1, seed)
    pools = {style: members(search, style) for style in TRAITS_OF}
    for name, pilot in PILOTS.items():
        met = meetings(pack, pools, pilot, battles // 10 + 1, seed)
        overall = {style: fmean(met[style, other] for other in pools if other != style) for style in pools}
        viable = sum(rate >= VIABLE for rate in overall.values())
        yield Figure(f"Styles that win {VIABLE}% or more, on {name}", viable, LEAST_VIABLE, len(pools), " styles")
        rows = []
        for style, pool in pools.items():
            against = ["-" if other == style else f"{met[style, other]:.1f}" for other in pools]
            rows.append([style, str(len(pool)), f"{overall[style]:.1f}", *against])
        yield Table([f"On {name}", "Species", "All others", *pools], rows)
