"""Creatures that nobody owns: two even hands for a draft, a pick from a hand, and loans to fill a team."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from engine.analysis import formation_strength
from engine.analysis.matchups import Table, edges
from engine.analysis.picks import outlook
from engine.combat.dice import dice_from, shuffled, weighted
from engine.combat.elements import Element
from engine.combat.moves import SCUFFLE
from engine.combat.setup import Fighter
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.content.rules.admission import admitted, barring_rule, is_grown
from engine.content.rules.forms import as_loan, form_for
from engine.content.rules.model import Rules

Hand = tuple[Fighter, ...]
Split = tuple[list[int], list[int]]
"""Two hands, as indexes into the drawn creatures."""

SHARED = 0.5
"""The part of a hand that the rival holds too. Whatever the bouts misjudge about those creatures cancels out."""
SPLITS = 160
"""How many ways to share out the drawn creatures get a glance."""
FINALISTS = 16
"""How many of those are weighed pick by pick."""
MISJUDGED = 0.035
"""How much worse a split counts, in squared edge, as the two sides' likely teams differ."""


def deal(pack: Pack, rules: Rules, seed: int, *, size: int = 6, legendaries: int = 1) -> tuple[Hand, Hand]:
    """Draws enough for two hands that have half in common, and shares them out as evenly as it can find.

    Where the bans leave few species, the hands have more in common, then are smaller. With none they are empty.
    """
    dice, level, shared = dice_from(seed, "deal"), rules.battle.level_cap, int(size * SHARED)
    allowed = sorted(shuffled(dice, admitted(pack, rules)), key=lambda each: _unfitness(pack, rules, each, level))
    places = _first(range(len(allowed)), 2 * size - shared, [*map(_legendary, allowed)], 2 * legendaries)
    if not places:
        return (), ()
    drawn = [_ready(pack, rules, allowed[place], level) for place in places]
    limited = [_legendary(allowed[place]) for place in places]
    table = edges(rules, drawn, drawn)

    def split() -> Split:
        order = shuffled(dice, range(len(drawn)))
        first = _first(order, size, limited, legendaries)
        rest = [each for each in order if each not in first]
        return first, _first([*rest, *first], size, limited, legendaries)

    splits = sorted((split() for _ in range(SPLITS)), key=lambda each: abs(sum(map(sum, _between(table, each)))))
    best = min(splits[:FINALISTS], key=lambda each: _unevenness(table, each, rules.team_size(rules.ruleset)))
    first, second = (tuple(drawn[index] for index in shuffled(dice, hand)) for hand in best)
    return first, second


def sensible_pick(
    rules: Rules,
    hand: Sequence[Fighter],
    rival_hand: Sequence[Fighter],
    count: int,
    seed: int,
    picked: Sequence[int] = (),
) -> tuple[int, ...]:
    """Indexes into `hand`, in fighting order: `picked`, then the best answers to the rival's likely team.

    Close choices fall by the seed, so that the pick cannot be read from the hands.
    """
    if not hand or len(picked) >= count:
        return tuple(picked)
    dice = dice_from(seed, "pick")
    plan = outlook(edges(rules, hand, rival_hand or hand), count).plans[0]
    fitting = {team: chance for team, chance in zip(plan.teams, plan.chances, strict=True) if {*picked} <= {*team}}
    team, order = weighted(dice, [*fitting], [*fitting.values()]), [*picked]
    while waiting := [index for index in team if index not in order]:
        order.append(weighted(dice, waiting, [plan.eagerness[index] for index in waiting]))
    return tuple(order)


def loans(pack: Pack, rules: Rules, seed: int, count: int, *, beside: Collection[str], level: int) -> Hand:
    """`count` creatures to join the species `beside`, each of a first element that the team lacks, if there is one.

    Under formation they also round out its skills and bonds. Each is the form of that level,
    and a little weaker than an ordinary catch.
    The seed alone ranks the species, so changing one of `beside` changes about one loan. None, if all are banned.
    """
    everyone = shuffled(dice_from(seed, "loans"), pack.species.values())
    allowed = [each for each in everyone if not barring_rule(pack, rules, each)]
    # Limits can leave so few lines that a team needs a legend.
    ranked = [each for each in allowed if rules.entry.is_limited or not _legendary(each)] or allowed
    lines: Counter[str] = Counter()
    elements: Counter[Element] = Counter()

    team: list[Fighter] = []
    is_formation = formation_strength.applies(rules)

    @functools.cache
    def usual(species_id: str) -> Fighter:
        return pack.fighter(form_for(pack, rules, pack.species[species_id], level), level, AVERAGE_ROLLS)

    def kind_of(each: Species) -> tuple[str, Element]:
        return pack.line_of(each)[0].id, form_for(pack, rules, each, level).elements[0]

    def join(each: Species) -> None:
        line, element = kind_of(each)
        lines[line] += 1
        elements[element] += 1
        if is_formation:
            team.append(usual(each.id))

    def drawbacks(each: Species) -> tuple[int, ...]:
        line, element = kind_of(each)
        misfit = formation_strength.misfit(team, usual(each.id)) if is_formation else ()
        return lines[line], _legendary(each), *_unfitness(pack, rules, each, level), elements[element], *misfit

    for each in beside:
        if each in pack.species:
            join(pack.species[each])
    chosen = []
    for _ in range(count if ranked else 0):
        best = next((each for each in ranked if not any(drawbacks(each))), None) or min(ranked, key=drawbacks)
        join(best)
        chosen.append(as_loan(rules, _ready(pack, rules, form_for(pack, rules, best, level), level)))
    return tuple(chosen)


def _legendary(species: Species) -> bool:
    return species.rarity == "legendary"


def _unfitness(pack: Pack, rules: Rules, species: Species, level: int) -> tuple[bool, bool]:
    """Grown forms sort first, and those with no attack left sort last."""
    banned = rules.battle.banned_moves
    attacks = (pack.moves[move].power for learned, move in species.learnset if learned <= level and move not in banned)
    return not any(attacks), not is_grown(pack, rules, species)


def _usable(rules: Rules, species: Species, level: int) -> list[str]:
    return [move for move in species.known_at(level) if move not in rules.battle.banned_moves]


def _ready(pack: Pack, rules: Rules, species: Species, level: int) -> Fighter:
    moves = pack.rounded_set(species, _usable(rules, species, level))
    fighter = pack.fighter(species, level, AVERAGE_ROLLS, moves)
    return fighter if any(pack.moves[move].power for move in moves) else replace(fighter, moves=(SCUFFLE,), orders=(0,))


def _first(order: Iterable[int], count: int, limited: Sequence[bool], limit: int) -> list[int]:
    """The first `count`, passing over those that are `limited` once there are `limit` of them."""
    taken: list[int] = []
    for each in order:
        if len(taken) < count and limited[each] <= limit:
            taken.append(each)
            limit -= limited[each]
    return taken


def _between(table: Table, split: Split) -> Table:
    return [[table[own][foe] for foe in split[1]] for own in split[0]]


def _unevenness(table: Table, split: Split, count: int) -> float:
    """The squared edge to expect: the one foreseen, and a chance of error that grows as the likely teams differ."""
    plans, edge = outlook(_between(table, split), count)
    ours, theirs = (dict(zip(hand, plan.shares, strict=True)) for hand, plan in zip(split, plans, strict=True))
    return edge**2 + MISJUDGED * sum((ours.get(each, 0) - theirs.get(each, 0)) ** 2 for each in ours | theirs)
