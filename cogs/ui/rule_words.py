"""A rule's name and values, in a player's words."""

from collections.abc import Sequence
from typing import Any

from cogs.ui.entry_limits import choice_name, either
from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.rules.choice_names import ANY, LABELS, WORDED, value_key
from engine.content.rules.keys import PARAMETERS, Parameter
from engine.game.core.messages import Note

_NAMED = (*WORDED, "ruleset", "legendaries", "banned_species", "banned_moves", *LABELS)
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
    if each.kind in ("switch", "choice"):
        return t(value_key(each.name, value))
    if each.name.endswith("percent"):
        return f"{t.number(value, '#,##0.######')}%"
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
    """The values of a refusal that are the ids of rules, or of what they hold, as their names."""
    reason, values = refusal.key.removeprefix("refusal.rule."), refusal.values
    if reason == "near_key":
        return {"options": ", ".join(f"{rule_name(t, key)} (`{key}`)" for key in values["options"].split(", "))}
    if reason in (refusal.key, "unknown_key"):  # that quotes what was typed
        return {}
    named = {name: f"**{rule_name(t, values[name])}**" for name in ("key", "other") if values.get(name) in PARAMETERS}
    if "played" in values:
        named["played"] = t(f"ruleset.{values['played']}")
    if reason == "not_a_choice":
        named["options"] = ", ".join(words for words, _ in choices_of(t, PARAMETERS[values["key"]]))
    if listed := {"near_name": "options", "not_listed": "value"}.get(reason):
        named[listed] = value_words(t, values["key"], values[listed].split(", "))
    return named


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
