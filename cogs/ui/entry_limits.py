"""Which elements, rarities and stages of evolution may enter a format, in words."""

from collections.abc import Sequence

from babel.lists import format_list

from cogs.ui.text import Text
from engine.content.rules.choice_names import LABELS
from engine.content.rules.model import Rules


def choice_name(t: Text, parameter_name: str, choice: str) -> str:
    return t(f"{LABELS[parameter_name]}.{choice}")


def either(t: Text, parameter_name: str, chosen: Sequence[str]) -> str:
    names = [choice_name(t, parameter_name, each) for each in chosen]
    return format_list(names, "or", t.language.replace("-", "_")) or t("rules.any")


def limit_words(t: Text, rules: Rules) -> dict[str, str]:
    """By the name of each limit that the format has."""
    return {name: either(t, name, chosen) for name in LABELS if (chosen := getattr(rules.entry, name))}


def limits_line(t: Text, rules: Rules) -> str | None:
    if not (limits := limit_words(t, rules)):
        return None
    held_back = rules.entry.stages and "final" not in rules.entry.stages
    told = " · ".join(f"**{each}**" for each in limits.values())
    return t("format.entry.only_ungrown" if held_back else "format.entry.only", limits=told)
