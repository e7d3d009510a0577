"""A duel format's overrides: dotted keys and values, laid over a server's rules."""

from collections.abc import Mapping
from typing import Any

from engine.combat.registry import RULESETS
from engine.content.pack.model import Pack
from engine.content.rules.admission import admitted, room
from engine.content.rules.keys import PARAMETERS, Parameter, RuleError, flatten, resolve_key
from engine.content.rules.model import FORMAT_ONLY, BattleRules, EntryRules, Rules

Overrides = Mapping[str, Any]
Changes = Mapping[str, tuple[Any, Any]]
"""Values before and after, by key."""

LIFT = "-"
"""A list adds to the one beneath it, but an entry that starts with this takes one off."""
LIFT_ALL = "-*"

RENTAL, OPEN = "rental", "open"
BUILT_IN: dict[str, Overrides] = {name: {"ruleset": name} for name in RULESETS} | {
    key: {
        "ruleset": "tempo",
        "tempo.team_size": 3,
        "battle.level_cap": BattleRules().level_cap,
        "battle.equal_levels": True,
        "entry.creatures": creatures,
        "entry.hand_size": EntryRules().hand_size,
    }
    for key, creatures in ((RENTAL, "draft"), (OPEN, "built"))
}
"""What each built-in format sets before admins tune it."""
_ACROSS_FORMATS = ("battle.rated_per_pair",)


def format_keys(ruleset: str) -> list[str]:
    """Those that a format of this ruleset may override."""
    sections = ("", "battle", "entry", ruleset)
    return [key for key, each in PARAMETERS.items() if each.section in sections and key not in _ACROSS_FORMATS]


def format_parameter(typed: str, ruleset: str) -> Parameter:
    parameter = resolve_key(typed, ruleset)
    if parameter.key not in format_keys(ruleset):
        reason = "other_ruleset" if parameter.section in RULESETS else "not_in_format"
        raise RuleError(reason, key=parameter.key, played=ruleset)
    return parameter


def with_built_in(key: str, overrides: Overrides) -> dict[str, Any]:
    """All that the format with this key sets."""
    return {**BUILT_IN.get(key, {}), **overrides}


def checked(rules: Rules, key: str, old: Overrides, new: Overrides, pack: Pack) -> Overrides:
    """A format's new overrides as they are stored, or a RuleError. Those of a ruleset that it has left are dropped."""
    built_in, result = BUILT_IN.get(key, {}), laid_over(rules, with_built_in(key, new))
    if built_in and result.ruleset != built_in["ruleset"]:
        raise RuleError("fixed_ruleset", played=built_in["ruleset"])
    new = {
        name: new[name]
        for name in format_keys(result.ruleset)
        if name in new and new[name] not in (built_in.get(name), ())
    }
    # A fault that came from the server's rules must not stand in the way of some other change.
    touched = {name for name in {*old, *new} if old.get(name) != new.get(name)}
    size, bans = f"{result.ruleset}.team_size", "battle.banned_species"
    if bans in touched and all(each.id in result.battle.banned_species for each in pack.final_forms):
        raise RuleError("bans_all", key=bans)
    if result.entry.drafted:
        if touched & {size, "entry.hand_size"} and result.team_size(result.ruleset) > result.entry.hand_size:
            raise RuleError("small_hand", hand=result.entry.hand_size, team=result.team_size(result.ruleset))
        dealing = {bans, "entry.hand_size", "entry.creatures"}
        if touched & dealing and not (result.entry.is_limited or can_deal(result, pack)):
            raise RuleError("cannot_deal", needed=_needed(result))
    require_entrants(laid_over(rules, with_built_in(key, old)) if old else rules, result, pack)
    return new


def require_entrants(before: Rules, after: Rules, pack: Pack, name: str = "") -> None:
    """Refuses a change that leaves a format with limits short of species, or shorter. `name` says which format."""
    was_missing = room(pack, before).missing if before.entry.is_limited else 0
    if after.entry.is_limited and (left := room(pack, after)).missing > was_missing:
        reason = "starves_format" if name else "few_for_hands" if after.entry.drafted else "few_for_team"
        raise RuleError(reason, name=name, able=left.able, needed=left.needed)


def defies(rules: Rules, key: str, old: Any, new: Any) -> bool:
    """Whether a layer with these rules hides a change that was made beneath it."""
    value = flatten(rules)[key]
    if PARAMETERS[key].is_list:
        return any((each in value) != (each in new) for each in set(old) ^ set(new))
    return value != new and key in format_keys(rules.ruleset)


def lifting_the_rest(overrides: Overrides, rules: Rules) -> dict[str, Any]:
    """With each LIFT_ALL spelt out, as the bans of these rules that its list leaves out."""
    found = dict(overrides)
    for key, own in overrides.items():
        if PARAMETERS[key].is_list and LIFT_ALL in own:
            lifted = (LIFT + each for each in flatten(rules)[key] if each not in own)
            found[key] = tuple(sorted({*own, *lifted} - {LIFT_ALL}))
    return found


def overridden(rules: Rules, overrides: Overrides, pack: Pack) -> Rules:
    """Never fails: the rules and the pack can change under a format, so it gives way until it can be played."""
    result = laid_over(rules, overrides)
    if result.entry.drafted:
        result = laid_over(result, {"entry.hand_size": max(result.entry.hand_size, result.team_size(result.ruleset))})
    if not _can_play(result, pack):
        result = laid_over(result, lifting_the_rest({"battle.banned_species": (LIFT_ALL,)}, result))
    return result if _can_play(result, pack) else laid_over(result, dict.fromkeys(FORMAT_ONLY, ()))


def _can_play(rules: Rules, pack: Pack) -> bool:
    if not rules.entry.is_limited:
        return not rules.entry.drafted or can_deal(rules, pack)
    return not room(pack, rules).missing if rules.entry.drafted else bool(admitted(pack, rules))


def can_deal(rules: Rules, pack: Pack) -> bool:
    return sum(each.id not in rules.battle.banned_species for each in pack.final_forms) >= _needed(rules)


def _needed(rules: Rules) -> int:
    """Final forms that are not banned: for two dealt hands, or for the one that both players may build."""
    return rules.entry.hand_size * (1 if rules.entry.creatures == "built" else 2)


def laid_over(rules: Rules, overrides: Overrides) -> Rules:
    """The values must be sound. Sections that they leave alone are shared, not copied."""
    update: dict[str, Any] = {}
    for key, value in overrides.items():
        section, name = PARAMETERS[key].section, PARAMETERS[key].name
        if PARAMETERS[key].is_list:
            entries = {*getattr(rules.of(section), name), *value}
            value = tuple(sorted(each for each in entries if not each.startswith(LIFT) and LIFT + each not in value))
        if section:
            update[section] = update.get(section, rules.of(section)).model_copy(update={name: value})
        else:
            update[name] = value
    return rules.model_copy(update=update)
