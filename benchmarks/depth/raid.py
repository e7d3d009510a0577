"""Are raids won by playing together? Each raid has a boss and a team of its own."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.depth.figure import LAG_MS, Figure, Table
from engine.analysis.raids import raid_policy, raid_setup, weekly_boss
from engine.combat.dice import dice_from, pick, seed_from
from engine.combat.interface import Outcome
from engine.combat.simulation import Pilot, play
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Species
from engine.content.rules.model import Rules

SIZES = (2, 5)
SKILLED, IDLE = Pilot("skilled", LAG_MS), Pilot()


def raids(rules: Rules, pilots: Sequence[Pilot], pool: Sequence[Species], count: int, seed: int) -> list[Outcome]:
    """One pilot for each member."""
    pack, outcomes = bundled_pack(), []
    for number in range(count):
        dice, own_seed = dice_from(seed, number, "raiders"), seed_from(seed, number)
        own = [pack.fighter(pick(dice, pool), rules.raid.level, roll(dice)) for _ in pilots]
        setup = raid_setup(pack, rules, weekly_boss(pack, rules, own_seed), own_seed, own)
        others = [Pilot(raid_policy(setup, seat) or "orders") for seat in range(len(own), len(setup.seats))]
        outcomes.append(play(setup, [*pilots, *others]).finish())
    return outcomes


def won(outcomes: Sequence[Outcome]) -> float:
    return 100 * sum(each.winner == 0 for each in outcomes) / len(outcomes)


def figures(battles: int, seed: int) -> Iterator[Figure | Table]:
    pack, rules, count = bundled_pack(), Rules(), battles // 4 + 1
    grown, rows = pack.final_forms, []
    for size in SIZES:
        idle, skilled = (raids(rules, [pilot] * size, grown, count, seed) for pilot in (IDLE, SKILLED))
        yield Figure(f"{size} idle members win", won(idle), 0, 20)
        yield Figure(f"{size} `skilled` members win", won(skilled), 60, 85)
        yield Figure(f"Median raid of {size} `skilled` members", median(e.at for e in skilled) / 1000, 90, 150, " s")
    for name, first, rest, pool in (
        ("`mash`", Pilot("mash", LAG_MS), Pilot("mash", LAG_MS), grown),
        ("`skilled`, 2 s late", Pilot("skilled", 2000), Pilot("skilled", 2000), grown),
        ("`skilled`, but one is idle", IDLE, SKILLED, grown),
        ("`skilled`, all with unevolved starters", SKILLED, SKILLED, pack.starters),
    ):
        teams = ([first, *[rest] * (size - 1)] for size in SIZES)
        rows.append([name, *(f"{won(raids(rules, team, pool, count // 2 + 1, seed)):.0f}%" for team in teams)])
    yield Table(("Members", *(f"{size} win" for size in SIZES)), rows)
