"""TOML as people type it. The standard parser gets one value at a time, so a slip costs no more than its line."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from engine.content.rules.keys import RuleError

MAX_DEPTH = 3
MAX_TITLE_LINES = 3
LONGEST_KEY = 200

# An escaped quote opens no string: if it could, each one after an unclosed quote would search the line again.
_STRING_OR_COMMENT = re.compile(r"""((?<!\\)"(?:[^"\\]|\\.)*+"|'[^']*+')|#.*""")
_TABLE = re.compile(r"\[([^\[\]=]+)\]")
_HUGE_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{100}")  # Python refuses to print one
_QUOTES = "\"'“”‘’"


class Entry(NamedTuple):
    line: int
    key: str
    """Dotted, with its table."""
    value: object
    """None for a line of the title."""


def entries(text: str) -> Iterator[Entry]:
    table, titled = "", True
    for count, (line, statement) in enumerate(_statements(text)):
        key, equals, value = statement.partition("=")
        if header := _TABLE.fullmatch(statement):
            table, titled = _key(header[1]) + ".", False
        elif equals and _key(key) and value.strip():
            titled = False
            yield from _flattened(line, table + _key(key), _value(value.strip(), line))
        elif titled and count < MAX_TITLE_LINES and not _key(key if equals else "") and statement[0] != "[":
            yield Entry(line, statement, None)
        else:
            raise RuleError("bad_line", line=line)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, and with a list that spans lines joined up."""
    parts: list[str] = []
    start = depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > 8000:
            raise RuleError("bad_line", line=number)
        if not (line := _STRING_OR_COMMENT.sub(lambda found: found[1] or "", line).strip()):
            continue
        start = start if parts else number
        parts.append(line)
        for bracket in re.findall(r"[\[\]{}]", _STRING_OR_COMMENT.sub("", line)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_DEPTH:
                raise RuleError("too_deep", line=number, limit=MAX_DEPTH)
        if depth <= 0:
            yield start, " ".join(parts)
            parts, depth = [], 0
    if parts:
        raise RuleError("bad_line", line=start)


def _key(typed: str) -> str:
    return ".".join(part.strip().strip(_QUOTES) for part in typed.split("."))


def _value(typed: str, line: int) -> object:
    if "{" in typed and typed.count(".") > 200:  # dotted keys nest without brackets
        raise RuleError("too_deep", line=line, limit=MAX_DEPTH)
    if _HUGE_NUMBER.search(typed):
        return typed
    try:
        value = tomllib.loads(f"value = {typed}")["value"]
    except RecursionError:  # stray quotes or brackets hid these from `_statements`
        raise RuleError("too_deep", line=line, limit=MAX_DEPTH) from None
    except ValueError:
        if typed[0] == "[" and typed[-1] == "]":
            return [name.strip().strip(_QUOTES) for name in re.split("[,;]", typed[1:-1])]
        return typed[1:-1] if typed[0] in _QUOTES and typed[-1] in _QUOTES else typed
    # As typed, 1.000 can still be told from 1.
    return typed.replace("_", "") if isinstance(value, float) or (len(typed) > 30 and type(value) is int) else value


def _flattened(line: int, key: str, value: object) -> Iterator[Entry]:
    if len(key) > LONGEST_KEY:  # a table's name is copied to each of its keys
        raise RuleError("unknown_key", key=key[:60])
    if key.count(".") >= MAX_DEPTH:
        raise RuleError("too_deep", line=line, limit=MAX_DEPTH)
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flattened(line, f"{key}.{name}", inner)
    else:
        yield Entry(line, key, value)
