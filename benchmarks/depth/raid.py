"""Are raids won by playing together? Each raid has a team of its own, and every boss meets every size of party."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.depth.figure import LAG_MS, Figure, Table
from engine.analysis.raid_boss import rotation
from engine.analysis.raids import raid_policy, raid_setup
from engine.combat.dice import dice_from, pick, seed_from
from engine.combat.interface import Outcome
from engine.combat.simulation import Pilot, play
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Species
from engine.content.rules.forms import grown_fighter
from engine.content.rules.model import Rules

SIZES = (2, 3, 4, 5)
SKILLED, IDLE, MASH, LATE = Pilot("skilled", LAG_MS), Pilot(), Pilot("mash", LAG_MS), Pilot("skilled", 2000)
"""`skilled` does what the panel's cue says and nothing else, so `LATE` is a newcomer who follows it."""
SLOW = Pilot("skilled", 3000)


class Raid(NamedTuple):
    members: int
    boss: Species
    outcome: Outcome


def raids(first: Pilot, rest: Pilot, pool: Sequence[Species], count: int, seed: int) -> list[Raid]:
    """`first` steers one member's creature, and `rest` the others'."""
    pack, rules, played = bundled_pack(), Rules(), []
    for number in range(max(count, len(SIZES))):
        turn, size = divmod(number, len(SIZES))
        members, boss = SIZES[size], pack.final_forms[turn % len(pack.final_forms)]
        dice = dice_from(seed, number, "raiders")
        own = [grown_fighter(pack, rules, pick(dice, pool), rules.raid.level, roll(dice)) for _ in range(members)]
        setup = raid_setup(pack, rules, boss, seed_from(seed, number), own)
        others = [Pilot(raid_policy(setup, seat) or "orders") for seat in range(members, len(setup.seats))]
        played.append(Raid(members, boss, play(setup, [first, *[rest] * (members - 1), *others]).finish()))
    return played


def won(played: Sequence[Raid], by: Callable[[Raid], str]) -> dict[str, float]:
    groups = defaultdict[str, list[bool]](list)
    for each in played:
        groups[by(each)].append(each.outcome.winner == 0)
    return {name: 100 * sum(wins) / len(wins) for name, wins in groups.items()}


def party(raid: Raid) -> str:
    return f"{raid.members} members"


def figures(battles: int, seed: int) -> Iterator[Figure | Table]:
    pack = bundled_pack()
    grown = pack.final_forms
    skilled = raids(SKILLED, SKILLED, grown, battles, seed)
    for name, played, low, high in (
        ("`skilled`", skilled, 60, 85),
        ("starters who follow the cue 2 s late", raids(LATE, LATE, pack.starters, battles, seed), 58, 75),
        ("idle", raids(IDLE, IDLE, grown, battles // 4, seed), 0, 20),
        ("`mash`", raids(MASH, MASH, grown, battles // 4, seed), 0, 20),
    ):
        yield from (Figure(f"{size} win, {name}", rate, low, high) for size, rate in won(played, party).items())
    yield Figure("Median `skilled` raid", median(each.outcome.at for each in skilled) / 1000, 90, 150, " s")
    orders = won(skilled, lambda raid: ", ".join(rotation(raid.boss)[1::2]))
    bosses = won(skilled, lambda raid: raid.boss.id)
    for what, rates in (("order", orders), ("boss", bosses)):
        for end, choose in (("hardest", min), ("easiest", max)):
            name = choose(rates, key=rates.__getitem__)
            yield Figure(f"`skilled` against the {end} {what}: {name}", rates[name], 60, 85)
    inside = sum(60 <= each <= 85 for each in bosses.values())
    yield Figure("Bosses that `skilled` beats 60–85% of the time", 100 * inside / len(bosses), 0, 100)
    rows = [
        [name, *(f"{rate:.0f}%" for rate in won(raids(first, rest, pool, battles // 5, seed), party).values())]
        for name, first, rest, pool in (
            ("`skilled`, 2 s late", LATE, LATE, grown),
            ("`skilled`, but one is idle", IDLE, SKILLED, grown),
            ("`skilled`, all with unevolved starters", SKILLED, SKILLED, pack.starters),
            ("Starters, 3 s late", SLOW, SLOW, pack.starters),
        )
    ]
    yield Table(("Members", *(f"{size} win" for size in SIZES)), rows)
