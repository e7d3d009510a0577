"""A revision as it is stored: only what admins chose, so that a change of defaults reaches every other key."""

import json
from collections.abc import Mapping
from importlib import resources
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.content.rules.keys import PARAMETERS, differences, flatten, present_key, rules_with
from engine.content.rules.model import Rules
from engine.versioning import Json, Versions

EVERYTHING = "*"
"""Stands in `unread` for a revision of which nothing could be read."""


class StoredRules(NamedTuple):
    rules: Rules
    chosen: frozenset[str] = frozenset()
    """The keys that admins set."""
    unread: tuple[str, ...] = ()
    """Keys that this version cannot use, and that have their defaults for now."""


def _drop_first_defaults(data: Json) -> Json:
    """Format 1 held every key. One that equals the default of its day counts as unset."""
    defaults = _dotted(json.loads((resources.files("config") / "revision_1_defaults.json").read_bytes()))
    return {"changes": {key: value for key, value in _dotted(data).items() if value != defaults.get(key)}}


REVISION = Versions("rule revision", (_drop_first_defaults,))


def pack_rules(rules: Rules) -> Json:
    return pack_changes({key: new for key, (_, new) in differences(Rules(), rules).items()})


def pack_changes(changes: Mapping[str, Any]) -> Json:
    return REVISION.stamp({"changes": dict(changes)})


def unpack_rules(stored: str) -> StoredRules:
    changes, unread = unpack_changes(stored)
    return StoredRules(rules_with(changes), frozenset(changes), unread)


def unpack_changes(stored: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The values that can be used, and the keys of those that cannot. Never fails."""
    try:
        changes = {present_key(key): value for key, value in REVISION.upgrade(json.loads(stored))["changes"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}, (EVERYTHING,)
    sound = {key: value for key, value in changes.items() if _is_sound(key, value)}
    typed = flatten(rules_with(sound))
    return {key: typed[key] for key in sound}, tuple(key for key in changes if key not in sound)


def unpack_told(stored: str) -> dict[str, tuple[Any, Any]]:
    """What a format's revision changed when it was made. Never fails."""
    try:
        return read_told(json.loads(stored)["told"])
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}


def read_told(told: Json) -> dict[str, tuple[Any, Any]]:
    """Values before and after, by key, without the keys that this version lacks."""
    return {present_key(key): (old, new) for key, (old, new) in told.items() if present_key(key) in PARAMETERS}


def _is_sound(key: str, value: object) -> bool:
    try:
        return key in PARAMETERS and bool(rules_with({key: value}))
    except ValidationError:
        return False


def _dotted(data: Json) -> Json:
    sections = {name: keys for name, keys in data.items() if isinstance(keys, dict)}
    flat = {f"{name}.{key}": value for name, keys in sections.items() for key, value in keys.items()}
    return {name: value for name, value in data.items() if name not in sections} | flat
