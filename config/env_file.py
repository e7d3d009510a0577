"""Reads `.env`. No message quotes a value or a line, since any of them may hold a secret."""

import io
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from config.errors import SetupError
from config.text_files import read_decoded

MAX_BYTES = 64 * 1024
LONGEST_VALUE = 2000
"""python-dotenv takes quadratic time over a run of spaces."""
PREFIX = "WILDRING_"

# python-dotenv names no key on a faulty line, and knows neither `set` nor `EXPORT`.
_KEY = re.compile(r"(?:(?:export|set)\s+)?(\w{1,60})\s*(=?)", re.IGNORECASE)
_QUOTED = re.compile(r"""\s*(?:"(.*?)"|'(.*?)'|[“‘](.*?)[”’])(?=\s*(?:#|$))""")
# Its own expansion turns an unset name into nothing, which would silently give another path or password.
_VARIABLE = re.compile(r"\$\{(\w+)\}")


def read_env(path: Path, known: Collection[str]) -> dict[str, str]:
    """The `known` keys that have a value. A title, and the keys of other programs, are passed over."""
    values: dict[str, str] = {}
    lines: dict[str, int] = {}
    # Line by line, or an unclosed quote would swallow the settings below it.
    for number, line in enumerate(read_decoded(path, MAX_BYTES).text.split("\n"), 1):
        if not (parts := _KEY.match(line.strip())):
            continue
        key, place = parts[1].upper(), f"{path}, line {number}"
        if key not in known:
            near = get_close_matches(key, known, 1, 0.75 if key.startswith(PREFIX) else 0.9)
            if parts[2] and (near or key.startswith(PREFIX)):
                hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(known)}."
                raise SetupError(f"{place}: there is no setting called {key}. {hint}")
        elif not parts[2]:
            raise SetupError(f"{place}: write it as {key}=value.")
        elif value := _value(parts.string[parts.end() :], f"{place}: {key}"):
            if values.setdefault(key, value) != value:
                raise SetupError(f"{place}: {key} has another value on line {lines[key]}. Keep one.")
            lines[key] = number
    return values


def _value(typed: str, place: str) -> str:
    if len(typed) > LONGEST_VALUE:
        raise SetupError(f"{place} is over the limit of {LONGEST_VALUE:,} characters.")
    # python-dotenv knows no curly quotes, ends 'Ana's pack' early, and finds a line break in "C:\new".
    if quoted := _QUOTED.match(typed):
        inside = quoted[1] or quoted[2] or quoted[3] or ""
        typed = "'" + re.sub(r"['\\]", r"\\\g<0>", inside) + "'"
    binding = next(parse_stream(io.StringIO(f"KEY={typed}")))
    if binding.value is None or (not quoted and binding.value.startswith(("“", "‘"))):
        raise SetupError(f"{place} has an unclosed quote.")
    return _VARIABLE.sub(lambda name: os.environ.get(name[1], name[0]), binding.value).strip()
