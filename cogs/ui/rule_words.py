"""A rule's name and values, in a player's words."""

from collections.abc import Sequence
from typing import Any

from cogs.ui.entry_limits import choice_name, either
from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.rules.choice_names import ANY, LABELS
from engine.content.rules.keys import PARAMETERS, Parameter
from engine.game.core.messages import Note

_WORDED = ("creatures", "evened_rolls", "one_of_each", "equal_levels")
_NAMED = (*_WORDED, "ruleset", "legendaries", "banned_species", "banned_moves", *LABELS)
_NAMED_SWITCHES = ("trading", "public_solo", "announcements", "open")
"""With `_NAMED`, those whose description is too long or too vague for a name."""


def rule_name(t: Text, key: str, *, in_section: bool = False) -> str:
    """Markdown-free. Rulesets and raids share names, so theirs come with the section."""
    each = PARAMETERS[key]
    name = t(f"rules.name.{each.name}" if each.name in (*_NAMED, *_NAMED_SWITCHES) else f"parameter.{key}")
    return (
        f"{t(f'section.{each.section}')} · {name}" if each.section in (*RULESETS, "raid") and not in_section else name
    )


def value_words(t: Text, key: str, value: Any, most: int = 6) -> str:
    """Of a list, at `most` so many names."""
    each = PARAMETERS[key]
    if each.is_list:
        return _some(t, [plain(entry_name(t, each, entry)) for entry in value], most)
    if each.kind == "choices":
        return either(t, each.name, value)
    if key == "ruleset":
        return t(f"ruleset.{value}")
    if each.name == "featured_element":
        return t("rules.none" if value == "none" else f"element.{value}")
    if each.name in _WORDED:
        return t(f"rules.value.{each.name}.{typed_value(value)}")
    if each.kind == "switch":
        return t("rules.on" if value else "rules.off")
    if each.kind == "choice":
        return str(value)
    return t.number(value, "#,##0.######%" if each.name.endswith(("chance", "odds")) else "#,##0.######")


def rule_line(t: Text, key: str, value: Any, *, in_section: bool = False) -> str:
    return f"{rule_name(t, key, in_section=in_section)}: **{value_words(t, key, value)}**"


def typed_value(value: Any) -> str:
    """As an admin would type it."""
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return f"{value:.15g}" if isinstance(value, float) else str(value).lower()


def entry_name(t: Text, parameter: Parameter, entry: str) -> str:
    if parameter.kind == "choices":
        return choice_name(t, parameter.name, entry)
    return t.species(entry) if parameter.kind == "species" else t.move(entry)


def list_kind(parameter: Parameter) -> str:
    """What names its strings: a list is of bans, unless it is of what is featured."""
    return "featured" if parameter.name == "featured_species" else parameter.kind


def named_rules(t: Text, refusal: Note) -> dict[str, str]:
    """The values of a refusal that are rules' keys, as those rules' names."""
    if not refusal.key.startswith("refusal.rule.") or refusal.key.endswith("_key"):  # those quote what was typed
        return {}
    keys = {name: refusal.values.get(name) for name in ("key", "other")}
    return {name: f"**{rule_name(t, key)}**" for name, key in keys.items() if key in PARAMETERS}


def choices_of(t: Text, parameter: Parameter) -> list[tuple[str, str]]:
    """Each in words, and as typed."""
    if parameter.kind == "choices":
        return [(t("rules.any"), ANY), *((choice_name(t, parameter.name, each), each) for each in parameter.choices)]
    return [(value_words(t, parameter.key, each), typed_value(each)) for each in parameter.choices or (True, False)]


def range_text(parameter: Parameter) -> str:
    return f"{typed_value(parameter.low)}–{typed_value(parameter.high)}"


def _some(t: Text, names: Sequence[str], most: int) -> str:
    listed = ", ".join(names[:most]) or t("rules.none")
    return t("rules.and_more", names=listed, more=len(names) - most) if names[most:] else listed
