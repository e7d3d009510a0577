"""Which creature comes out of the grass, and how likely it is to be caught."""

from pydantic import BaseModel

from engine.combat.dice import Dice, between, weighted
from engine.combat.stats import Rolls, roll
from engine.content.pack.model import Pack
from engine.content.rules.model import CaptureRules, Rules

SIGHTINGS = {"common": 12.0, "uncommon": 6.0, "rare": 2.0, "legendary": 0.6}
CATCHABILITY = {"common": 1.0, "uncommon": 0.85, "rare": 0.7, "legendary": 0.4}
LEGENDS_FROM_LEVEL = 25


class Wild(BaseModel):
    species: str
    level: int
    rolls: Rolls
    radiant: bool = False


def roll_wild(pack: Pack, rules: Rules, dice: Dice, near_level: int) -> Wild:
    """A little weaker than the player's lead. Young forms stay about, so the codex can always be filled."""
    level, banned = max(2, near_level - between(dice, 1, 3)), rules.battle.banned_species
    lines = [each for each in pack.first_forms if each.rarity != "legendary" or level >= LEGENDS_FROM_LEVEL]
    lines = [each for each in lines if each.id not in banned] or lines or pack.first_forms
    line = pack.line_of(weighted(dice, lines, [SIGHTINGS[each.rarity] for each in lines]))
    forms = line[: line.index(pack.form_at(line[0], level)) + 1]
    forms = [each for each in forms if each.id not in banned] or forms
    species = weighted(dice, forms, range(1, len(forms) + 1))
    return Wild(species=species.id, level=level, rolls=roll(dice), radiant=dice() < rules.capture.radiant_chance)


def catch_odds(rules: CaptureRules, rarity: str, health: float, has_status: bool) -> float:
    """A worn-out creature gives the best odds there are, so a well-timed press gains nothing over patience."""
    odds = rules.full_health_odds + (rules.worn_out_odds - rules.full_health_odds) * (1 - min(1, health))
    if has_status:
        odds = max(odds, min(odds * rules.status_bonus, rules.worn_out_odds))
    return odds * CATCHABILITY[rarity]
