"""Reads `.env`. No message quotes a value or a line, since any of them may hold a secret."""

import io
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from config.errors import SetupError
from config.text_files import read_decoded

MAX_BYTES = 16 * 1024
"""python-dotenv takes quadratic time over a run of spaces."""
PREFIX = "WILDRING_"


def read_env(path: Path, known: Collection[str]) -> dict[str, str]:
    """The `known` keys that have a value. The keys of other programs are passed over."""
    text = read_decoded(path, MAX_BYTES).text
    _check(path, text, known)
    values = dotenv_values(stream=io.StringIO(text))
    return {key.upper(): value.strip() for key, value in values.items() if value and key.upper() in known}


def _check(path: Path, text: str, known: Collection[str]) -> None:
    """Refuses an unknown key, and whatever the library would drop or change in silence."""
    seen: dict[str, str] = {}
    for name, value, (typed, line), unreadable in parse_stream(io.StringIO(text)):
        line += typed[: -len(typed.lstrip())].count("\n")
        key, place = (name or "").upper(), f"{path}, line {line}"
        if unreadable or (name and (value is None or (PREFIX in key and not key.isidentifier()))):
            raise SetupError(f"{place}: write it as KEY=value with any quote closed, or start it with # as a comment.")
        if not name or value is None:
            continue
        if any(re.search(rf"\n\s*(export\s+)?{each}\s*=", typed.lstrip(), re.IGNORECASE) for each in known):
            raise SetupError(f"{place}: an unclosed quote swallows the settings below it.")
        if key not in known:
            near = get_close_matches(key, known, 1, 0.75 if key.startswith(PREFIX) else 0.9)
            if near or key.startswith(PREFIX):
                hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(known)}."
                raise SetupError(f"{place}: there is no setting called {key}. {hint}")
        elif seen.get(key, value) != value:
            raise SetupError(f"{place}: {key} has another value further up. Keep one.")
        elif not re.search(rf"""=\s*['"]?{re.escape(value)}""", typed):
            raise SetupError(f"{place}: {key} has a backslash inside quotes, which is an escape. Remove the quotes.")
        elif "\n" in value or (value.startswith(("“", "‘")) and not value.endswith(("”", "’"))):
            raise SetupError(f"{place}: {key} has an unclosed quote. Use straight ones, on one line.")
        elif any(each not in os.environ and each not in seen for each in re.findall(r"\$\{([^}:]*)\}", value)):
            raise SetupError(f"{place}: {key} uses a ${{NAME}} that is not set. Set it, or write the value out.")
        if value:
            seen[key] = value
