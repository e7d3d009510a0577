"""Climbs, delves and saves."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from engine.storage.columns import field, metadata, numbered, owned_by
from engine.versioning import Json

# A climb or a delve. A load rewinds `state` and nothing else.
runs = numbered(
    "runs",
    owned_by("player_id", "players"),
    field("kind", Text),
    Column("current", Boolean),  # true or null, so that the unique key allows one current run of a kind
    field("step", Integer, 0),  # counts every change, so a button acts only on the state it was drawn for
    field("loads", Integer, 0),
    field("murder_override", Integer, 0),
    field("ranked", Boolean, True),
    field("state", JSON),
    UniqueConstraint("player_id", "kind", "current"),
)


saves = Table(
    "saves",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("slot", Integer, primary_key=True),  # 0 is the autosave
    field("name", Text),
    field("saved_at", BigInteger),
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), index=True),
    field("state", JSON),
)


class RunRow(NamedTuple):
    id: int
    player_id: int
    kind: str
    current: bool | None
    step: int
    loads: int
    murder_override: int
    ranked: bool
    state: Json


class SaveRow(NamedTuple):
    player_id: int
    slot: int
    name: str
    saved_at: int
    run_id: int | None
    state: Json
