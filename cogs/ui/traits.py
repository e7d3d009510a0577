"""A trait in one plain line."""

from cogs.ui.text import Text
from engine.combat.traits.definitions import MOST_TIMES, RHYTHM_HITS, TRAIT_RULESETS, TRAITS
from engine.content.rules.model import Rules


def trait_does(t: Text, trait: str, ruleset: str) -> str:
    size = t.number(TRAITS[trait].size(ruleset))
    return t(f"trait.{trait}.{ruleset}", size=size, hits=RHYTHM_HITS, times=MOST_TIMES)


def trait_line(t: Text, trait: str, rules: Rules, ruleset: str = "") -> str:
    """Under that ruleset, or else the rules' own. Empty where it would not act."""
    ruleset = ruleset or rules.ruleset
    if not (trait and rules.battle.traits and ruleset in TRAIT_RULESETS):
        return ""
    return t("traits.line", name=t(f"trait.{trait}.name"), does=trait_does(t, trait, ruleset))
