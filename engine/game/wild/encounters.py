"""Which creature comes out of the grass, and how likely it is to be caught."""

from collections.abc import Collection

from pydantic import BaseModel

from engine.combat.dice import Dice, between, weighted
from engine.combat.stats import Rolls, roll
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import CaptureRules, Rules
from engine.game.creatures.verdicts import nature_fit, percentile
from engine.game.wild.habitats import homes_of

SIGHTINGS = {"common": 12.0, "uncommon": 6.0, "rare": 2.0, "legendary": 0.6}
CATCHABILITY = {"common": 1.0, "uncommon": 0.85, "rare": 0.7, "legendary": 0.4}
LEGENDS_FROM_LEVEL = 25
LOWEST_LEVEL = 2
FEATURED_LEGEND = 0.1
"""Of a featured species' share, for one that is legendary."""
DECENT_PERCENTILE, MOST_REROLLS = 60, 50


class Wild(BaseModel):
    species: str
    level: int
    rolls: Rolls
    radiant: bool = False


def roll_wild(pack: Pack, rules: Rules, dice: Dice, near_level: int) -> Wild:
    """A little weaker than the player's lead. Young forms stay about, so the codex can always be filled."""
    level, banned = _level(dice, near_level), rules.battle.banned_species
    if featured := _featured(pack, rules.capture, dice, level, banned):
        return _wild(rules, dice, featured, level)
    lines = [each for each in pack.first_forms if each.rarity != "legendary" or level >= LEGENDS_FROM_LEVEL]
    lines = [each for each in lines if each.id not in banned] or lines or pack.first_forms
    forms = _forms(pack, weighted(dice, lines, [SIGHTINGS[each.rarity] for each in lines]), level)
    forms = [each for each in forms if each.id not in banned] or forms
    return _wild(rules, dice, weighted(dice, forms, range(1, len(forms) + 1)), level)


def roll_in(pack: Pack, rules: Rules, dice: Dice, near_level: int, habitat: str, but: str = "") -> Wild | None:
    """From one habitat, or with an empty name from all. None if nobody there can come out."""
    level, barred = _level(dice, near_level), {*rules.battle.banned_species, but}
    if featured := _featured(pack, rules.capture, dice, level, barred):
        return _wild(rules, dice, featured, level)
    local = [each for each in pack.first_forms if not habitat or habitat in homes_of(pack, each)]
    lines = [
        forms
        for first in local
        if level >= wild_from_level(pack, first)
        and (forms := [each for each in _forms(pack, first, level) if each.id not in barred])
    ]
    if not lines:
        return None
    # A legend is about as scarce at home as anywhere, so that the way to one is to hunt it.
    sightings = SIGHTINGS | {"legendary": SIGHTINGS["legendary"] * len(local) / len(pack.first_forms)}
    forms = weighted(dice, lines, [sightings[each[0].rarity] for each in lines])
    return _wild(rules, dice, weighted(dice, forms, range(1, len(forms) + 1)), level)


def roll_species(pack: Pack, rules: Rules, dice: Dice, near_level: int, species: Species) -> Wild:
    return _wild(rules, dice, species, max(_level(dice, near_level), wild_from_level(pack, species)))


def with_decent_rolls(pack: Pack, wild: Wild, dice: Dice) -> Wild:
    """Rolled again until it is better than most of its kind, with a nature that is no poor fit."""
    for _ in range(MOST_REROLLS):
        fit = nature_fit(pack, pack.species[wild.species], wild.rolls.nature)
        if percentile(wild.rolls) >= DECENT_PERCENTILE and fit != "hinders":
            break
        wild = wild.model_copy(update={"rolls": roll(dice)})
    return wild


def wild_from_level(pack: Pack, species: Species) -> int:
    """The lowest level at which it is met."""
    line = pack.line_of(species)
    first = LEGENDS_FROM_LEVEL if line[0].rarity == "legendary" else LOWEST_LEVEL
    return max([first, *(each.evolves_at for each in line[: line.index(species)])])


def featured_share(rules: CaptureRules, species: Species) -> float:
    """Of all encounters, for a species that is featured by name, and alone."""
    return rules.featured_percent / 100 * (FEATURED_LEGEND if species.rarity == "legendary" else 1)


def _featured(pack: Pack, rules: CaptureRules, dice: Dice, level: int, barred: Collection[str]) -> Species | None:
    """Whatever the habitat. With nothing featured it throws no dice."""
    if not rules.featured_species and rules.featured_element == "none":
        return None
    about = [
        each
        for each in pack.species.values()
        if each.id in rules.featured_species or rules.featured_element in each.elements
        if each.id not in barred and level >= wild_from_level(pack, each)
    ]
    named = [each for each in about if each.id in rules.featured_species]
    if named and dice() < featured_share(rules, species := weighted(dice, named, [1] * len(named))):
        return species
    alike = [each for each in about if rules.featured_element in each.elements]
    if alike and dice() < rules.featured_percent / 100:
        return weighted(dice, alike, [SIGHTINGS[pack.line_of(each)[0].rarity] for each in alike])
    return None


def _level(dice: Dice, near_level: int) -> int:
    return max(LOWEST_LEVEL, near_level - between(dice, 1, 3))


def _forms(pack: Pack, first: Species, level: int) -> list[Species]:
    line = pack.line_of(first)
    return line[: line.index(pack.form_at(first, level)) + 1]


def _wild(rules: Rules, dice: Dice, species: Species, level: int) -> Wild:
    return Wild(species=species.id, level=level, rolls=roll(dice), radiant=dice() < rules.capture.radiant_chance)


def catch_odds(rules: CaptureRules, rarity: str, health: float, has_status: bool) -> float:
    """A worn-out creature gives the best odds there are, so a well-timed press gains nothing over patience."""
    odds = rules.full_health_odds + (rules.worn_out_odds - rules.full_health_odds) * (1 - min(1, health))
    if has_status:
        odds = max(odds, min(odds * rules.status_bonus, rules.worn_out_odds))
    return odds * CATCHABILITY[rarity]
