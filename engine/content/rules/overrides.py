"""A duel format's overrides: dotted keys and values, laid over a server's rules."""

from collections.abc import Mapping
from typing import Any

from engine.combat.registry import RULESETS
from engine.content.pack.model import Pack
from engine.content.rules.keys import PARAMETERS
from engine.content.rules.model import BattleRules, EntryRules, Rules

Overrides = Mapping[str, Any]

RENTAL = "rental"
BUILT_IN: dict[str, Overrides] = {name: {"ruleset": name} for name in RULESETS} | {
    RENTAL: {
        "ruleset": "tempo",
        "tempo.team_size": 3,
        "battle.level_cap": BattleRules().level_cap,
        "battle.equal_levels": True,
        "entry.creatures": "draft",
        "entry.hand_size": EntryRules().hand_size,
    }
}
"""What each built-in format sets before admins tune it."""


def format_keys(ruleset: str) -> list[str]:
    """Those that a format of this ruleset may override."""
    return [key for key, each in PARAMETERS.items() if each.section in ("", "battle", "entry", ruleset)]


def overridden(rules: Rules, overrides: Overrides, pack: Pack) -> Rules:
    """Never fails: the server's rules can change under a format, so a draft gives way until it can be dealt."""
    result = laid_over(rules, overrides)
    if result.entry.creatures != "draft":
        return result
    result = laid_over(result, {"entry.hand_size": max(result.entry.hand_size, result.team_size(result.ruleset))})
    return result if can_deal(result, pack) else laid_over(result, {"battle.banned_species": ()})


def can_deal(rules: Rules, pack: Pack) -> bool:
    """Whether the bans leave two hands of different final forms."""
    return sum(each.id not in rules.battle.banned_species for each in pack.final_forms) >= 2 * rules.entry.hand_size


def laid_over(rules: Rules, overrides: Overrides) -> Rules:
    """The values must be sound. Sections that they leave alone are shared, not copied."""
    update: dict[str, Any] = {}
    for key, value in overrides.items():
        section, name = PARAMETERS[key].section, PARAMETERS[key].name
        if section:
            update[section] = update.get(section, rules.of(section)).model_copy(update={name: value})
        else:
            update[name] = value
    return rules.model_copy(update=update)
