"""The message catalogues: one folder a language, named by its tag (`pt-BR`), and one TOML file a feature."""

import functools
import tomllib
from collections.abc import Collection, Iterator, Mapping
from importlib import resources
from pathlib import Path
from typing import Any

LOCALES = Path(str(resources.files("config") / "locales"))
ENGLISH = "en"
"""The language that has every message, and stands in for what another lacks."""
PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

Message = str | Mapping[str, str]
"""A template for `str.format`, or several that `count` chooses from: by exact number (`1`), else by plural form."""


@functools.cache
def languages() -> tuple[str, ...]:
    """English first."""
    return (ENGLISH, *sorted({file.parent.name for file in LOCALES.glob("*/*.toml")} - {ENGLISH}))


def closest(wanted: str, offered: Collection[str]) -> str:
    """The same tag, else its language with no region, else with another region, else English."""
    bare = wanted.partition("-")[0]
    related = (tag for tag in offered if tag.partition("-")[0] == bare)
    return wanted if wanted in offered else min(related, default=ENGLISH)


def language_name(language: str) -> str:
    """What a language calls itself."""
    return str(catalogue(language).get("language.name", language))


@functools.cache
def catalogue(language: str) -> dict[str, Message]:
    """A language's own messages. Keys are dotted table paths; which file holds them does not matter."""
    messages: dict[str, Message] = {}
    for file in sorted((LOCALES / language).glob("*.toml")):
        messages.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return messages


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Message]]:
    for key, value in table.items():
        if isinstance(value, str) or _is_plural(value):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


def _is_plural(table: Mapping[str, Any]) -> bool:
    return "other" in table and all(form in PLURAL_FORMS or form.isdecimal() for form in table)
