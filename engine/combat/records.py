"""The stored form of a battle: its inputs, and its events once it is over."""

import json
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from pydantic import TypeAdapter

from engine.combat.events import Event, Kind
from engine.combat.kernel import Command
from engine.combat.rulesets import RULESETS
from engine.combat.setup import Setup, Side

FORMAT = 1

_SIDES = TypeAdapter(tuple[Side, Side])


def pack_setup(setup: Setup) -> bytes:
    return _pack(
        ruleset=setup.ruleset,
        parameters=setup.parameters.model_dump(mode="json"),
        seed=setup.seed,
        sides=_SIDES.dump_python(setup.sides, mode="json"),
        time_cap_ms=setup.time_cap_ms,
        timeout_winner=setup.timeout_winner,
    )


def unpack_setup(blob: bytes) -> Setup:
    data = _unpack(blob)
    data["parameters"] = RULESETS[data["ruleset"]].parameters.model_validate(data["parameters"])
    data["sides"] = _SIDES.validate_python(data["sides"])
    return Setup(**data)


def pack_commands(commands: Iterable[Command]) -> str:
    """Plain text, because it is rewritten every second while the battle runs."""
    return " ".join([f"{at},{seat},{action}" for at, seat, action in commands])


def unpack_commands(text: str) -> list[Command]:
    parts = (command.split(",", 2) for command in text.split())
    return [Command(int(at), int(seat), action) for at, seat, action in parts]


def pack_history(commands: Iterable[Command], events: Sequence[Event]) -> bytes:
    """Events go column by column, with times as gaps: like beside like compresses far better."""
    times, *columns = zip(*events, strict=True) if events else [()] * len(Event._fields)
    gaps = [later - earlier for earlier, later in pairwise((0, *times))]
    return _pack(commands=pack_commands(commands), events=[gaps, *columns])


def unpack_history(blob: bytes) -> tuple[list[Command], list[Event]]:
    data = _unpack(blob)
    gaps, kinds, *middle, terms = data["events"]
    rows = zip(accumulate(gaps), map(Kind, kinds), *middle, map(tuple, terms), strict=True)
    return unpack_commands(data["commands"]), [Event(*row) for row in rows]


def _pack(**data: Any) -> bytes:
    return zlib.compress(json.dumps({"format": FORMAT, **data}, separators=(",", ":")).encode())


def _unpack(blob: bytes) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(zlib.decompress(blob))
    if (found := data.pop("format")) > FORMAT:
        raise ValueError(f"battle record format {found} is newer than this version reads ({FORMAT})")
    return data
