"""The message catalogues: one folder a language, one TOML file a feature."""

import functools
import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

LANGUAGES = ("en", "pt-BR")

Message = str | Mapping[str, str]
"""A template for `str.format`, or one for each plural form of `count`."""


@functools.cache
def catalogue(language: str) -> dict[str, Message]:
    """Keys are dotted table paths; which file holds them does not matter."""
    messages: dict[str, Message] = {}
    for file in (resources.files("config") / "locales" / language).iterdir():
        if file.name.endswith(".toml"):
            messages.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return messages


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Message]]:
    for key, value in table.items():
        if isinstance(value, str) or value.keys() == {"one", "other"}:
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")
