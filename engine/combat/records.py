"""The stored form of a battle: its inputs, and its events once it is over."""

import bz2
import contextlib
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest
from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.combat.events import Event, Kind
from engine.combat.kernel import Command
from engine.combat.registry import RULESETS
from engine.combat.setup import PastParameters, Seat, Setup, Side
from engine.combat.stats import Stats
from engine.versioning import Versions

SETUP = Versions(
    "battle setup",
    (
        lambda data: data | {"version": 1, "seats": [[0, None], [1, None]]},
        lambda data: data,  # fighters gained fields, whose defaults are true of older battles
    ),
)
HISTORY = Versions("battle history")
PRUNED = -1
"""In place of a ruleset's version, in a setup that no version can play."""
_SEATS = TypeAdapter(tuple[Seat, ...])

_SIDES = TypeAdapter(tuple[Side, Side])


def pack_setup(setup: Setup) -> bytes:
    data = _encode(
        SETUP,
        ruleset=setup.ruleset,
        version=setup.past_version or RULESETS[setup.ruleset].version,
        seats=setup.seats,
        parameters=setup.parameters.model_dump(mode="json"),
        seed=setup.seed,
        sides=_SIDES.dump_python(setup.sides, mode="json"),
        time_cap_ms=setup.time_cap_ms,
        timeout_winner=setup.timeout_winner,
    )
    return zlib.compress(data)


def unpack_setup(blob: bytes) -> Setup:
    data = SETUP.upgrade(json.loads(zlib.decompress(blob)))
    ruleset, version = RULESETS[data["ruleset"]], data.pop("version")
    stored = {ruleset.renamed.get(name, name): value for name, value in data.pop("parameters").items()}
    data |= {"sides": _SIDES.validate_python(data["sides"]), "seats": _SEATS.validate_python(data["seats"])}
    if version == ruleset.version:
        with contextlib.suppress(ValidationError):
            return Setup(**data, parameters=ruleset.parameters.model_validate(stored))
    return Setup(**data, parameters=PastParameters.model_validate(stored), past_version=version)


def prune_setup(blob: bytes) -> bytes:
    """Only who fought and the seed, which is all that a result needs. It can no longer be played."""
    setup, blank = unpack_setup(blob), Stats._make(0 for _ in Stats._fields)
    first, second = (
        Side(
            tuple(replace(each, stats=blank, moves=(), orders=(), calmed_by=(), trait="") for each in side.fighters),
            {},
            side.wild,
        )
        for side in setup.sides
    )
    return pack_setup(replace(setup, sides=(first, second), parameters=PastParameters(), past_version=PRUNED))


def pack_commands(commands: Iterable[tuple[int, int, str]]) -> str:
    """Plain text, because it is rewritten every second while the battle runs."""
    return " ".join([f"{at},{seat},{action}" for at, seat, action in commands])


def unpack_commands(text: str) -> list[Command]:
    parts = (command.split(",", 2) for command in text.split())
    return [Command(int(at), int(seat), action) for at, seat, action in parts]


def pack_history(commands: Iterable[Command], events: Sequence[Event]) -> bytes:
    """Like beside like compresses far better, so events that differ only in their numbers are stored together."""
    groups: dict[tuple[Any, ...], list[tuple[float | None, ...]]] = {}
    health: dict[tuple[int, int], int] = {}
    heads = []
    for _, kind, side, slot, ref, amount, hp, by, edge, terms in events:
        foreseen = hp == health.get((side, slot), 0) - amount
        if hp >= 0:
            health[side, slot] = hp
        heads.append(head := (kind, side, by, ref, slot, edge, len(terms)))
        groups.setdefault(head, []).append((amount, None if foreseen else hp, *terms))
    numbers = {head: number for number, head in enumerate(sorted(groups))}
    commands = list(commands)
    data = _encode(
        HISTORY,
        command_gaps=_gaps(command.at for command in commands),
        commands=[f"{seat}{action}" for _, seat, action in commands],
        event_gaps=_gaps(event.at for event in events),
        order=[numbers[head] for head in heads],
        heads=list(numbers),
        columns=list(zip_longest(*(row for head in numbers for row in groups[head]))),
    )
    return bz2.compress(data, 1)  # on columns of digits, about a fifth smaller than zlib


def unpack_history(blob: bytes) -> tuple[list[Command], list[Event]]:
    data = HISTORY.upgrade(json.loads(bz2.decompress(blob)))
    pressed = zip(accumulate(data["command_gaps"]), data["commands"], strict=True)
    commands = [Command(at, int(text[0]), text[1:]) for at, text in pressed]
    order = data["order"]
    # A stable sort by group tells which event each stored row belongs to.
    places = sorted(range(len(order)), key=order.__getitem__)
    rows = dict(zip(places, zip(*data["columns"], strict=True), strict=True))
    health: dict[tuple[int, int], int] = {}
    events = []
    for place, at in enumerate(accumulate(data["event_gaps"])):
        kind, side, by, ref, slot, edge, term_count = data["heads"][order[place]]
        amount, hp, *terms = rows[place]
        if hp is None:
            hp = health.get((side, slot), 0) - amount
        if hp >= 0:
            health[side, slot] = hp
        events.append(Event(at, Kind(kind), side, slot, ref, amount, hp, by, edge, tuple(terms[:term_count])))
    return commands, events


def _gaps(times: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise((0, *times))]


def _encode(form: Versions, /, **data: Any) -> bytes:
    return json.dumps(form.stamp(data), separators=(",", ":")).encode()
