"""A trait in one plain line."""

from cogs.ui.text import Text
from engine.combat.traits.definitions import MOST_TIMES, RHYTHM_HITS, TRAIT_RULESETS, TRAITS
from engine.content.rules.model import Rules


def trait_does(t: Text, trait: str, ruleset: str) -> str:
    size = t.number(TRAITS[trait].size(ruleset))
    return t(f"trait.{trait}.{ruleset}", size=size, hits=RHYTHM_HITS[ruleset], times=MOST_TIMES)


def fighter_trait_line(t: Text, trait: str, ruleset: str) -> str:
    """For a fighter in a battle's setup, which has none if traits are off. Empty where it would not act."""
    if not (trait and ruleset in TRAIT_RULESETS):
        return ""
    return t("traits.line", name=t(f"trait.{trait}.name"), does=trait_does(t, trait, ruleset))


def trait_line(t: Text, trait: str, rules: Rules, ruleset: str = "") -> str:
    """For a species, under that ruleset or else the rules' own. Empty where it would not act."""
    return fighter_trait_line(t, trait, ruleset or rules.ruleset) if rules.battle.traits else ""
