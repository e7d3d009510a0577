"""Finds what someone meant, whatever their case, accents, quotes or typing."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

T = TypeVar("T")

LONGEST_QUERY = 100
_QUOTES = re.compile("['‘’`´ʼ\"“”]")
_GAPS = re.compile(r"[\s_-]+")
# The breve of й, the vowel and tone marks of South and South-East Asian scripts, and the voicing marks of kana.
_LETTER_MARKS = frozenset(map(chr, (0x306, *range(0x900, 0x10A0), *range(0x1780, 0x1800), 0x3099, 0x309A)))


def fold(text: str) -> str:
    """The form in which names are searched. It is stored with each nickname, so it must never change."""
    return _without_marks(text, frozenset())


def spelling(text: str) -> str:
    """The form in which two names are the same one: as `fold`, but with the marks that make another letter."""
    return _without_marks(text, _LETTER_MARKS)


def _without_marks(text: str, kept: frozenset[str]) -> str:
    letters = unicodedata.normalize("NFKD", _QUOTES.sub("", text[:LONGEST_QUERY])).casefold()
    visible = "".join(each for each in letters if each in kept or unicodedata.category(each) not in ("Mn", "Cc", "Cf"))
    return _GAPS.sub(" ", visible).strip()


class Names(Generic[T]):
    """Things that go by one or more names."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._things: dict[str, tuple[T, ...]] = {}
        self._spelt: dict[str, tuple[T, ...]] = {}
        for name, thing in entries:
            key = fold(name)
            spelt = key if name.isascii() else spelling(name)
            self._spelt[spelt] = (*self._spelt.get(spelt, ()), thing)
            self._things[key] = (*self._things.get(key, ()), thing)

    @staticmethod
    def of_keys(keys: Iterable[str]) -> "Names[str]":
        """Names that are folded already and stand for themselves. Quick enough to build on every keystroke."""
        names: Names[str] = Names(())
        names._things = {key: (key,) for key in keys}
        return names

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._things

    def spelt(self, name: str) -> bool:
        """Whether something has this very name, whatever its case and accents."""
        return spelling(name) in self._spelt

    def search(self, query: str, limit: int = 25) -> list[T]:
        """Best first: the exact name, names that start with it, that hold it, then near misses."""
        spelt, query = self._spelt.get(spelling(query), ()), fold(query)
        holding = [name for name in self._things if query in name]
        exact = [query] if query in self._things else []
        ranked = [*exact, *(name for name in holding if name.startswith(query)), *holding]  # `_behind` drops repeats
        found = self._behind(ranked, limit)
        if len(found) < limit and len(query) >= 3:
            typos = 1 if len(query) < 7 else 2
            names, length = list(self._things), len(query)
            starts = [name[:length] for name in names]
            close = process.extract(query, starts, scorer=OSA.distance, score_cutoff=typos, limit=limit)
            found = self._behind([*ranked, *self._near(query, typos + 1), *(names[at] for *_, at in close)], limit)
        return list(dict.fromkeys([*spelt, *found]))[:limit]

    def find(self, query: str) -> list[T]:
        """Those with exactly this name or, failing that, one typo away from it."""
        if spelt := self._spelt.get(spelling(query)):
            return list(dict.fromkeys(spelt))[:25]
        query = fold(query)
        names = [query] if query in self._things else self._near(query, 1) if len(query) >= 4 else []
        return self._behind(names, 25)

    def _near(self, query: str, typos: int) -> list[str]:
        typos = min(typos, len(query) // 3)
        close = process.extract(query, list(self._things), scorer=OSA.distance, score_cutoff=typos, limit=25)
        return [name for name, *_ in close]

    def _behind(self, names: Iterable[str], limit: int) -> list[T]:
        found: dict[T, None] = {}
        for name in names:
            found.update(dict.fromkeys(self._things[name]))
            if len(found) >= limit:
                break
        return list(found)[:limit]
