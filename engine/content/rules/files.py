"""Rules, or a duel format, as a TOML file: reading what an admin saved, and the presets."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from typing import Any

from config.text_files import decode
from engine.content.matching import Names, fold
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack
from engine.content.rules.keys import PARAMETERS, Parameter, RuleError, parse_value, resolve_key, with_values
from engine.content.rules.loose_toml import Entry, entries
from engine.content.rules.model import FORMAT_FILE, RULES_FILE, Rules
from engine.content.rules.overrides import LIFT, LIFT_ALL, Overrides, format_parameter, lifting_the_rest
from engine.versioning import Versions

MAX_BYTES = 64 * 1024

_KEY_NAMES = Names(
    [("format", ""), *((name.replace(".", " "), "") for key, each in PARAMETERS.items() for name in (key, each.name))]
)
_VALUE = re.compile(r"[-+\"'“‘]*(?:\d|true|false)", re.IGNORECASE)


def read_rules(data: bytes, filename: str, pack: Pack) -> Rules:
    """The defaults with the file's keys on top, or a RuleError that says where the fault is."""
    values = _read(data, filename, pack, RULES_FILE, Rules().ruleset)
    with _located(filename):
        return with_values(Rules(), values, pack)


def format_name_in(data: bytes, filename: str) -> str:
    """As typed. A file of a server's rules has none."""
    with _located(filename):
        return next((str(entry.value) for entry in _entries(data) if _is_name(entry)), "")


def read_format(data: bytes, filename: str, pack: Pack, server: Rules, ruleset: str) -> Overrides:
    """`ruleset` is for a file that names none."""
    return lifting_the_rest({"ruleset": ruleset} | _read(data, filename, pack, FORMAT_FILE, ruleset), server)


def _read(data: bytes, filename: str, pack: Pack, kind: Versions, ruleset: str) -> dict[str, Any]:
    """The file's parameters, by dotted key."""
    with _located(filename):
        found = _entries(data)
    version, resolve = kind.version, format_parameter if kind is FORMAT_FILE else resolve_key
    # These two say how to read the rest, wherever they stand.
    for entry in found:
        with _located(filename, entry.line):
            if fold(entry.key) == "format":
                version = _format(str(entry.value).strip(), kind)
            elif fold(entry.key) == "ruleset":
                ruleset = parse_value(PARAMETERS["ruleset"], entry.value, pack)
    lines: dict[str, int] = {}
    values: dict[str, Any] = {}
    file = kind.upgrade({"format": version, "entries": found})
    for entry in file["entries"]:
        with _located(filename, entry.line):
            if _is_name(entry) and kind is not FORMAT_FILE:
                raise RuleError("format_file")
            key = fold(entry.key) if fold(entry.key) in ("format", "name") else resolve(entry.key, ruleset).key
            if key in lines:
                raise RuleError("twice", key=key, line=lines[key])
            if key in PARAMETERS and PARAMETERS[key].is_list and kind is FORMAT_FILE:
                values[key] = _bans(PARAMETERS[key], entry.value, pack) + (LIFT_ALL,) * ("whole_lists" in file)
            elif key in PARAMETERS:
                values[key] = parse_value(PARAMETERS[key], entry.value, pack)
            elif key == "name" and isinstance(entry.value, list):
                raise RuleError("name_list")
            lines[key] = entry.line
    return values


def _bans(parameter: Parameter, raw: object, pack: Pack) -> tuple[str, ...]:
    names = [each.strip() for part in (raw if isinstance(raw, list) else [raw]) for each in re.split("[,;]", str(part))]
    lifted = parse_value(parameter, [each[1:] for each in names if each.startswith(LIFT)], pack)
    added = parse_value(parameter, [each for each in names if not each.startswith(LIFT)], pack)
    return tuple(sorted([*added, *(LIFT + each for each in lifted)]))


def _is_name(entry: Entry) -> bool:
    return fold(entry.key) == "name"


def presets() -> dict[str, Rules]:
    folder = resources.files("config") / "presets"
    return {
        name: read_rules((folder / f"{name}.toml").read_bytes(), f"{name}.toml", bundled_pack())
        for name in PARAMETERS["ruleset"].choices
    }


def _entries(data: bytes) -> list[Entry]:
    if len(data) > MAX_BYTES:
        raise RuleError("too_big", limit=MAX_BYTES // 1024)
    try:
        found = list(entries(decode(data)))
    except UnicodeError:
        raise RuleError("not_text") from None
    for entry in found:
        if entry.value is None and _sets_a_key(entry.key):
            raise RuleError("bad_line", line=entry.line)
    if not (found := [entry for entry in found if entry.value is not None]):
        raise RuleError("no_keys")
    return found


def _sets_a_key(title: str) -> bool:
    """`team size: 3` is a mistake, not a title to skip."""
    parts = re.split("[:：]", title, maxsplit=1)
    if len(parts) == 1 and len(parts := title.rsplit(maxsplit=1)) == 1:
        return False
    name, value = parts[0].replace(".", " "), parts[1].strip()
    if _VALUE.match(value):
        return bool(_KEY_NAMES.find(name))
    # Before mere words, only the very name will do, and with no colon it must be written as a key.
    return name in _KEY_NAMES and (":" in title or " " not in parts[0])


def _format(version: str, kind: Versions) -> int:
    if version not in map(str, range(1, kind.version + 1)):
        raise RuleError("format", value=version[:40], newest=kind.version)
    return int(version)


@contextmanager
def _located(filename: str, line: int = 0) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleFileError(error, f"{filename[-80:]}:{line}" if line else filename[-80:]) from None


class RuleFileError(RuleError):
    """The same reason and values, with `place` (file and line) to be shown before them."""

    def __init__(self, cause: RuleError, place: str) -> None:
        super().__init__(cause.reason, **cause.values)
        self.place = place
        self.args = (f"{place}: {cause}",)
