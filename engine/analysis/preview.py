"""A proposed change of rules, played beside the current ones on the same seeds and teams."""

import math
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.analysis.builds import sound_hand
from engine.analysis.deals import deal, loans, sensible_pick
from engine.combat.dice import between, dice_from, seed_from, shuffled
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter, Side
from engine.combat.simulation import FRAME_MS, Pilot, play
from engine.combat.stats import roll
from engine.content.pack.model import Pack
from engine.content.rules.admission import admitted, barring_rule, grown_forms, is_grown
from engine.content.rules.forms import grown_fighter
from engine.content.rules.keys import differences
from engine.content.rules.model import Rules

ATTENTIVE = Pilot("skilled", lag_ms=700)
FEWEST_SAMPLES = 20
FALSE_ALARMS = 0.05
"""How often luck alone may put any element on the list; likewise any species."""
DOMINANT = 0.7
FEWEST_FRAMES = 6
FRAME_SECONDS = FRAME_MS / 1000
_NOT_IN_THE_RING = (
    "battle.challenge_seconds",
    "battle.rated_per_pair",
    "battle.queue_minutes",
    "battle.ladder_tries",
    "entry.draft_seconds",
)


class Duel(NamedTuple):
    seconds: float
    timed_out: bool
    elements: dict[str, float]
    """1 for a win, 0.5 for a draw and 0 for a loss, for each that only one side fielded."""
    species: dict[str, float]


Pair = tuple[Duel, Duel]
"""Under the current rules, and under the proposed ones."""


class Pace(NamedTuple):
    median_seconds: float
    timeouts: float
    """A share of the duels."""


class Shift(NamedTuple):
    """The win rate of sides that field an element or a species."""

    name: str
    before: float
    after: float
    samples: int
    beyond_noise: bool

    @property
    def change(self) -> float:
        return self.after - self.before


class Concern(NamedTuple):
    """Its text is `preview.concern.<reason>` in the catalogue."""

    reason: str
    amount: float = 0
    element: str = ""


@dataclass(frozen=True, slots=True)
class Comparison:
    pairs: int
    before: Pace
    after: Pace
    elements: list[Shift]
    """Largest gain first. One seen too seldom to judge is left out."""
    species: list[Shift]


def touches_duels(current: Rules, proposed: Rules) -> bool:
    return any(
        key.partition(".")[0] in ("ruleset", "battle", "entry", *RULESETS) and key not in _NOT_IN_THE_RING
        for key in differences(current, proposed)
    )


def rulesets_played(current: Rules, proposed: Rules) -> tuple[str, str]:
    if current.ruleset != proposed.ruleset:
        return current.ruleset, proposed.ruleset
    tuned = [name for name in RULESETS if current.of(name) != proposed.of(name)]
    name = tuned[0] if tuned and proposed.ruleset not in tuned else proposed.ruleset
    return name, name


def play_pairs(pack: Pack, current: Rules, proposed: Rules, count: int) -> Iterator[Pair]:
    old, new = rulesets_played(current, proposed)
    for number in range(count):
        yield _duel(pack, current, old, number), _duel(pack, proposed, new, number)


def compare(pairs: Sequence[Pair]) -> Comparison:
    before, after = zip(*pairs, strict=True)
    return Comparison(
        len(pairs),
        _pace(before),
        _pace(after),
        _shifts(pairs, lambda duel: duel.elements),
        _shifts(pairs, lambda duel: duel.species),
    )


def concerns_in_play(comparison: Comparison) -> Iterator[Concern]:
    if comparison.after.timeouts > 0.5:
        yield Concern("timeouts", round(100 * comparison.after.timeouts))
    if comparison.after.median_seconds < FEWEST_FRAMES * FRAME_SECONDS:
        yield Concern("short", comparison.after.median_seconds)
    sure = [each for each in comparison.elements if each.after - math.sqrt(1 / each.samples) > DOMINANT]
    if best := max(sure, key=lambda each: each.after, default=None):
        yield Concern("dominant", round(100 * best.after), best.name)


def concerns_on_paper(pack: Pack, rules: Rules, *, duels_only: bool = False) -> Iterator[Concern]:
    """What needs no simulation to be seen. `duels_only` is for a format, which has one ruleset and nothing else."""
    capture, rewards = rules.capture, rules.rewards
    allowed = len(grown_forms(pack, rules))
    attacks = [move.id for move in pack.moves.values() if move.power]
    best_odds = 1 - (1 - capture.worn_out_odds) ** capture.throws
    captures_a_day = 24 * 60 / capture.energy_minutes
    in_duels = (
        *_short_windows(rules, [rules.ruleset] if duels_only else RULESETS),
        (allowed < 2 * rules.team_size(rules.ruleset), Concern("few_species", allowed)),
        (2 * len(set(attacks) & set(rules.battle.banned_moves)) > len(attacks), Concern("few_moves")),
    )
    elsewhere = (
        (captures_a_day < 4, Concern("slow_energy", round(captures_a_day, 1))),
        (capture.max_energy < 3, Concern("little_energy", capture.max_energy)),
        (best_odds < 0.3, Concern("odds", round(100 * best_odds))),
        (capture.collection_limit < 20, Concern("collection", capture.collection_limit)),
        (_buying_power(rules) < _buying_power(Rules()) / 5, Concern("prices")),
        (rewards.xp_factor < 0.25, Concern("xp", rewards.xp_factor)),
        (rules.tower.foe_health > 2.5, Concern("tower", rules.tower.foe_health)),
        (rules.tower.floor_seconds < 40, Concern("floor", rules.tower.floor_seconds)),
    )
    return (concern for holds, concern in (*in_duels, *(() if duels_only else elsewhere)) if holds)


def _short_windows(rules: Rules, rulesets: Iterable[str]) -> Iterator[tuple[bool, Concern]]:
    for name in rulesets:
        for window in RULESETS[name].windows:
            seconds = getattr(rules.of(name), window.parameter)
            yield seconds < window.least_frames * FRAME_SECONDS, Concern(window.concern, seconds)


def _buying_power(rules: Rules) -> float:
    """Of a day with the daily coins, and five each of captures, floors and rooms."""
    rewards = rules.rewards
    earned = rewards.daily_coins + 5 * (rewards.capture_coins + rewards.floor_coins + rewards.delve_coins)
    return earned / rewards.price_factor


def _duel(pack: Pack, rules: Rules, ruleset: str, number: int) -> Duel:
    sides = _sides(pack, rules.model_copy(update={"ruleset": ruleset}), number)
    # Standing orders never guard, switch or focus, so every other duel has players at the buttons.
    pilot = ATTENTIVE if number % 2 else Pilot()
    outcome = play(rules.setup(ruleset, seed_from("preview", number), sides), (pilot, pilot)).finish()

    def scores(names: Callable[[Fighter], Sequence[str]]) -> dict[str, float]:
        fielded = [{name for fighter in team.fighters for name in names(fighter)} for team in sides]
        return {
            name: 0.5 if outcome.winner is None else float(outcome.winner == side)
            for side in (0, 1)
            for name in fielded[side] - fielded[1 - side]
        }

    elements, species = scores(lambda each: each.elements), scores(lambda each: (each.species,))
    return Duel(outcome.at / 1000, outcome.reason == "time", elements, species)


def _sides(pack: Pack, rules: Rules, number: int) -> tuple[Side, Side]:
    """As the entry rules of a rated duel would have them."""
    entry, size, seeds = rules.entry, rules.team_size(rules.ruleset), [seed_from("preview", number, n) for n in (0, 1)]
    if entry.drafted:
        if entry.creatures == "built":
            hands = sound_hand(pack, rules, seeds[0]), sound_hand(pack, rules, seeds[1])
        else:
            hands = deal(pack, rules, seeds[0], size=max(size, entry.hand_size), legendaries=entry.legendaries)
        picks = [sensible_pick(rules, hands[n], hands[1 - n], size, seeds[n]) for n in (0, 1)]
        first, second = (tuple(hand[index] for index in pick) for hand, pick in zip(hands, picks, strict=True))
    elif entry.creatures == "loaned":
        first, second = (loans(pack, rules, seed, size, beside=(), level=rules.battle.level_cap) for seed in seeds)
    else:
        first, second = (_own_team(pack, rules, number, side) for side in (0, 1))
    return Side(first), Side(second)


def _own_team(pack: Pack, rules: Rules, number: int, side: int) -> tuple[Fighter, ...]:
    """A ban or another team size leaves the rest of the team as it was."""
    dice, cap = dice_from("preview", number, side), rules.battle.level_cap
    grown = [each for each in pack.species.values() if is_grown(pack, rules, each)]
    pool = [each for each in shuffled(dice, grown) if not barring_rule(pack, rules, each)] or admitted(pack, rules)
    barred = [each for each in pool if each.rarity == "legendary"][rules.entry.legendaries :]
    team = []
    for species in ([each for each in pool if each not in barred] or pool)[: rules.team_size(rules.ruleset)]:
        level, rolls = rules.duel_level(between(dice, (cap + 1) // 2, cap)), roll(dice)
        team.append(grown_fighter(pack, rules, species, level, rolls, rolls_percent=rules.entry.rolls_weight))
    return tuple(team)


def _pace(duels: Sequence[Duel]) -> Pace:
    median = round(statistics.median(duel.seconds for duel in duels), 1)
    return Pace(median, statistics.fmean(duel.timed_out for duel in duels))


def _shifts(pairs: Sequence[Pair], scores_of: Callable[[Duel], dict[str, float]]) -> list[Shift]:
    seen: dict[str, tuple[dict[int, float], dict[int, float]]] = {}
    for number, pair in enumerate(pairs):
        for when, duel in enumerate(pair):
            for name, score in scores_of(duel).items():
                seen.setdefault(name, ({}, {}))[when][number] = score
    judged = {name: both for name, both in seen.items() if min(map(len, both)) >= FEWEST_SAMPLES}
    sigmas = statistics.NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(1, len(judged)))
    return sorted((_shift(name, *both, sigmas) for name, both in judged.items()), key=lambda s: (-s.change, s.name))


def _shift(name: str, old: dict[int, float], new: dict[int, float], sigmas: float) -> Shift:
    """The error is a paired one: a duel that ends the same way under both rules adds no noise."""
    before, after = statistics.fmean(old.values()), statistics.fmean(new.values())
    variance = sum(
        ((new.get(number, after) - after) / len(new) - (old.get(number, before) - before) / len(old)) ** 2
        for number in old.keys() | new.keys()
    )
    # The extra duel's worth keeps a handful of flips, all one way, from looking certain.
    error = math.sqrt(variance + 1 / (len(old) * len(new)))
    return Shift(name, before, after, len(new), abs(after - before) > sigmas * error)
