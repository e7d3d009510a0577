"""The columns that hold one text in several languages: `name_en`, `name_es`, `name_es_419`."""

import functools
import re
from collections.abc import Callable, Iterable

from babel import localedata

from config.catalogue import ENGLISH
from engine.content.pack.cells import Row, as_id
from engine.content.pack.model import Translated

_SUFFIX = re.compile(r"([a-z]{2,3})(?:_([a-z]{2}|[0-9]{3}))?")


def column_of(stem: str, language: str) -> str:
    return f"{stem}_{as_id(language)}"


@functools.lru_cache(maxsize=256)
def language_in(stem: str, column: str) -> str | None:
    """None for any other column, such as an operator's own `name_old`."""
    parts = _SUFFIX.fullmatch(column, len(stem) + 1) if column.startswith(f"{stem}_") else None
    if not parts or not localedata.exists(parts[1]):
        return None
    return f"{parts[1]}-{parts[2].upper()}" if parts[2] else parts[1]


def read_translated(row: Row, stem: str, read: Callable[[Row, str], str]) -> Translated:
    """English is required; an empty cell of another language is left out."""
    texts = Translated({ENGLISH: read(row, column_of(stem, ENGLISH))})
    for column, cell in row.cells.items():
        if cell and (language := language_in(stem, column)) and language not in texts:
            texts[language] = read(row, column)
    return texts


def translated_cells(stem: str, texts: Translated) -> dict[str, str]:
    return {column_of(stem, language): text for language, text in texts.items()}


def languages_among(texts: Iterable[Translated]) -> list[str]:
    return list(dict.fromkeys(language for each in texts for language in each))
