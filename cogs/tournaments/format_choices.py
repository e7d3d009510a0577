"""The formats that a tournament's form offers."""

from collections.abc import Sequence

from cogs.ui.entry_limits import limit_words
from cogs.ui.format_names import format_name
from cogs.ui.markup import ELEMENT_ICONS
from cogs.ui.screen import Option
from cogs.ui.screens.admin.rules import sentence
from cogs.ui.text import Text
from engine.game.core.duel_formats import DuelFormat

ELEMENT_CHOICES = {f"only:{each}": each for each in ELEMENT_ICONS}


def format_choices(t: Text, formats: Sequence[DuelFormat]) -> list[Option]:
    return [Option(each.key, format_name(t, each.key, each.name), _about(t, each)) for each in formats]


def element_choices(t: Text, usual: DuelFormat, formats: Sequence[DuelFormat]) -> list[Option]:
    """For each element that has no format of its own yet."""
    about = t("cup.only_about", format=format_name(t, usual.key, usual.name))
    return [
        Option(value, element_format_name(t, element), about, ELEMENT_ICONS[element])
        for value, element in ELEMENT_CHOICES.items()
        if not any(each.rules.entry.elements == (element,) for each in formats)
    ]


def element_format_name(t: Text, element: str) -> str:
    return t("cup.only", element=t(f"element.{element}"))


def _about(t: Text, duel_format: DuelFormat) -> str:
    return " · ".join([*limit_words(t, duel_format.rules).values(), sentence(t, duel_format.rules)])
