"""Are deals even, does the pick matter, and do loans give a newcomer a fair fight?

Under tempo, each deal of six is duelled many times by `skilled` players, who pick afresh for each duel and swap seats.
At the defaults that is 40 deals of 120 duels, so a deal's rate has a standard error of 4.6 points, and the share of
even deals one of about 5. That noise only spreads the rates, so the true share is a little higher than the one counted.
The spread is given with the noise taken out: nine in ten of a normal curve lie within 15 points when it is 9.1.

A newcomer has one starter, unevolved but at the duel's level, and loans. The rival has random final forms and is idle.
"""

import math
import statistics
from collections.abc import Iterator, Sequence

from benchmarks.depth.figure import LAG_MS, Figure, score
from engine.analysis.deals import Hand, deal, loans, sensible_pick
from engine.analysis.simulate import random_side
from engine.combat.dice import dice_from, pick, seed_from, shuffled
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play, summarise
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

RULES = Rules(ruleset="tempo")
PICKED = RULES.team_size(RULES.ruleset)
SKILLED = Pilot("skilled", LAG_MS)


def dealt(seed: int, number: int) -> tuple[Hand, Hand]:
    return deal(bundled_pack(), RULES, seed_from(seed, "deal", number), size=6, legendaries=1)


def sensible_side(hand: Hand, rival_hand: Hand, seed: int) -> Side:
    return Side(tuple(hand[index] for index in sensible_pick(RULES, hand, rival_hand, PICKED, seed)))


def points(first: Side, second: Side, seed: int, seat: int) -> float:
    """What `first` scores from that seat, out of 100."""
    sides = (second, first) if seat else (first, second)
    winner = play(RULES.setup(RULES.ruleset, seed, sides), (SKILLED, SKILLED)).finish().winner
    return 50 if winner is None else 100 * (winner == seat)


def duels_of(hands: tuple[Hand, Hand], duels: int, seed: int) -> list[float]:
    def duel(number: int) -> float:
        first, second = (sensible_side(hands[each], hands[1 - each], seed_from(seed, number, each)) for each in (0, 1))
        return points(first, second, seed_from(seed, number), number % 2)

    return [duel(number) for number in range(duels)]


def true_spread(deals: Sequence[Sequence[float]]) -> float:
    """The root mean square of the deals' distance from 50%, less what sampling adds to it."""
    squares = ((statistics.fmean(each) - 50) ** 2 - statistics.variance(each) / len(each) for each in deals)
    return math.sqrt(max(0, statistics.fmean(squares)))


def sensible_against_random(seed: int, number: int) -> float:
    dice = dice_from(seed, "random pick", number)
    own, rival = shuffled(dice, dealt(seed, -1 - number // 4))
    sides = sensible_side(own, rival, seed_from(seed, number)), Side(tuple(shuffled(dice, rival)[:PICKED]))
    return points(*sides, seed_from(seed, "random pick", number), number % 2)


def newcomer(ruleset: str, seed: int) -> Battle:
    pack, rules, dice = bundled_pack(), Rules(ruleset=ruleset), dice_from(seed, "newcomer")
    size, level = rules.team_size(ruleset), rules.battle.level_cap
    starter = pack.fighter(pick(dice, pack.starters), level, roll(dice))
    team = Side((starter, *loans(pack, rules, seed, size - 1, beside=[starter.species], level=level)))
    rival = random_side(pack, pack.final_forms, size, level, dice)
    return play(rules.setup(ruleset, seed, (team, rival)), (SKILLED, Pilot()))


def figures(battles: int, seed: int) -> Iterator[Figure]:
    scale = math.sqrt(battles / 1000)
    deals = [dealt(seed, number) for number in range(math.ceil(40 * scale))]
    duels = 2 * math.ceil(60 * scale)
    results = [duels_of(hands, duels, seed_from(seed, "duels", number)) for number, hands in enumerate(deals)]
    even = 100 * statistics.fmean(35 <= statistics.fmean(each) <= 65 for each in results)
    yield Figure(f"Deals that give each side 35–65%, of {len(deals)} duelled {duels} times each", even, 90, 100)
    yield Figure("Spread of a deal's odds around 50%, less sampling noise", true_spread(results), 0, 9.1, " points")
    shared = statistics.fmean(len(set(first) & set(second)) for first, second in deals)
    yield Figure("Creatures that are in both hands", shared, 0, 4, " of 6")
    sample = range(math.ceil(0.4 * battles))
    rate = statistics.fmean(sensible_against_random(seed, number) for number in sample)
    yield Figure("A sensible pick against a random one", rate, 55, 100)
    for ruleset in ("tempo", "formation"):
        rate = score(summarise(newcomer(ruleset, seed_from(seed, ruleset, number)) for number in sample))
        yield Figure(f"A `skilled` newcomer with loans against an idle full team, {ruleset}", rate, 45, 100)
