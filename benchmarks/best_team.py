"""Does the suggested team beat the one that a member gets by default, and the one with the highest levels?

Each collection is a starter and wild catches, met as its lead grows. Both sides are steered by `skilled`.
"""

import argparse
import time
from collections.abc import Sequence

from engine.combat.dice import between, dice_from, pick, seed_from
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack
from engine.content.rules.model import Rules
from engine.game.coaching.judge import Judge
from engine.game.creatures.ownership import Creature
from engine.game.duels import entry
from engine.game.wild.encounters import roll_wild

PILOTS = (Pilot("skilled", 500), Pilot("skilled", 500))
TOP_LEVEL = 30


def collection(pack: Pack, rules: Rules, seed: int, size: int) -> list[Creature]:
    """Oldest first. The first five were the team, and have grown."""
    dice, owned = dice_from(seed, "collection"), []
    for number in range(1, size + 1):
        wild = roll_wild(pack, rules, dice, 5 + (TOP_LEVEL - 5) * number // size)
        species = pick(dice, pack.starters) if number == 1 else pack.species[wild.species]
        level = between(dice, TOP_LEVEL - 4, TOP_LEVEL) if number <= 5 else wild.level
        species = pack.form_at(species, level) if number <= 5 else species
        moves = pack.default_moves(species, level)
        orders = pack.default_orders(species, moves)
        owned.append(Creature(number, number, species, level, roll(dice), "", False, (*moves,), (*orders,), 0, False))
    return owned


def win_rate(pack: Pack, rules: Rules, teams: Sequence[Sequence[Creature]], seed: int, duels: int) -> float:
    """Of the first team, which takes each seat in turn."""
    first, second = (Side((*entry.field(pack, rules, each, strict=True, seed=seed).fighters,)) for each in teams)
    points = 0.0
    for duel in range(duels):
        seat = duel % 2
        setup = rules.setup(rules.ruleset, seed_from(seed, duel), (second, first) if seat else (first, second))
        winner = play(setup, PILOTS).finish().winner
        points += 0.5 if winner is None else winner == seat
    return points / duels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2201)
    parser.add_argument("--members", type=int, default=200)
    options, pack = parser.parse_args(), bundled_pack()
    print("| Ruleset | Creatures | Against the first caught | Against the highest levels | Slowest answer |")
    print("|---" * 5 + "|")
    for rules in (Rules(ruleset="tempo"), Rules(ruleset="formation")):
        for size in (12, 126):
            wins, slowest = [0.0, 0.0], 0.0
            for member in range(options.members):
                seed = seed_from(options.seed, size, member)
                owned, began = collection(pack, rules, seed, size), time.process_time()
                best = Judge(pack, rules, owned, seed).best(owned[:5], owned)
                slowest = max(slowest, time.process_time() - began)
                for index, rival in enumerate((owned[:5], sorted(owned, key=lambda each: -each.level))):
                    wins[index] += 100 * win_rate(pack, rules, (best, rival), seed, 2) / options.members
            print(f"| {rules.ruleset} | {size} | {wins[0]:.0f}% | {wins[1]:.0f}% | {slowest:.2f} s |")


if __name__ == "__main__":
    main()
