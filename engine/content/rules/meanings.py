"""Finds parameters by what they do, in any language."""

import functools
import re
from collections.abc import Iterable

from config.catalogue import catalogue, languages
from engine.content.matching import fold

SHORTEST_STEM = 4


def keys_meaning(typed: str, keys: Iterable[str]) -> list[str]:
    """Those whose name, keywords or description hold every word typed, the ones with most keywords first."""
    words = [word for word in _words(typed) if len(word) > 2 or not word.isalpha()]
    found: dict[str, int] = {}
    for key in keys if words else ():
        for language in languages():
            keywords, described = _vocabulary(key, language)
            if all(_among(word, keywords | described) for word in words):
                found[key] = max(found.get(key, 0), sum(_among(word, keywords) for word in words))
    return sorted(found, key=lambda key: -found[key])


@functools.cache
def _vocabulary(key: str, language: str) -> tuple[frozenset[str], frozenset[str]]:
    messages, (section, _, name) = catalogue(language), key.rpartition(".")
    described = f"{key} {messages.get(f'section.{section}', '')} {messages.get(f'parameter.{key}', '')}"
    named = f"{messages.get(f'keywords.{name}', '')} {messages.get(f'rules.name.{name}', '')}"
    return _words(named), _words(described)


def _words(text: str) -> frozenset[str]:
    return frozenset(word for part in text.split() for word in re.findall(r"\w+", fold(part)))


def _among(word: str, known: frozenset[str]) -> bool:
    """A word may be half typed, or have an ending: "shorter" finds "short"."""
    return any(each.startswith(word) or (len(each) >= SHORTEST_STEM and word.startswith(each)) for each in known)
