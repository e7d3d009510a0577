"""The choices that a rule offers, by the names that people type in any language."""

import functools
import re
from collections.abc import Iterable, Iterator

from config.catalogue import catalogue, languages
from engine.content.matching import Names, fold

LABELS = {"elements": "element", "rarities": "rarity", "stages": "rules.stage"}
"""By parameter, where the catalogue names its choices."""
ANY = "any"
WORDED = ("creatures", "evened_rolls", "one_of_each", "equal_levels")
"""Parameters whose values have words of their own."""

_BETWEEN = re.compile(r"[,;/+&|\n]|\s(?:and|or|e|ou)\s", re.IGNORECASE)
_NO_LIMIT = (ANY, "all", "none", "qualquer", "todos", "todas", "nenhum", "nenhuma")
_ALSO = {
    "first": ("1", "basic", "unevolved", "primeiro", "básico", "inicial"),
    "middle": ("2", "second", "segundo", "meio", "intermediário"),
    "final": ("3", "last", "fully evolved", "finais", "último"),
    "common": ("comuns",),
    "uncommon": ("incomuns",),
    "legendary": ("legendaries", "lendários"),
}


def value_key(name: str, value: str | bool) -> str:
    """Where the catalogue words a value of the switch or single choice with this name."""
    if name in WORDED:
        return f"rules.value.{name}.{str(value).lower()}"
    if isinstance(value, bool):
        return "rules.on" if value else "rules.off"
    if name == "featured_element":
        return "rules.none" if value == "none" else f"element.{value}"
    return f"{name}.{value}"


def value_called(text: str, name: str, values: Iterable[str | bool]) -> str | bool | None:
    """The one that screens show in these very words."""
    worded = ((catalogue(language).get(value_key(name, each)), each) for each in values for language in languages())
    return next((each for words, each in worded if words and fold(str(words)) == fold(text)), None)


def typed_choices(text: str, name: str, choices: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    """Each part of the text, with the choices that it means: none if it is unknown, and all for "any"."""
    names = choice_names(name, choices)
    for part in filter(fold, _BETWEEN.split(text)):
        if fold(part) in _NO_LIMIT:
            yield part, list(choices)
        elif len(found := names.find(part)) == 1:
            yield part, found
        else:
            words = [names.find(word) for word in part.split()]
            yield part, [each[0] for each in words] if all(len(each) == 1 for each in words) else []


@functools.cache
def choice_names(name: str, choices: tuple[str, ...]) -> Names[str]:
    def names_of(choice: str) -> tuple[str, ...]:
        translated = (str(catalogue(each).get(f"{LABELS[name]}.{choice}", choice)) for each in languages())
        return choice, *translated, *_ALSO.get(choice, ())

    return Names((each, choice) for choice in choices for each in names_of(choice))
