"""Hunts and spawns."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by
from engine.versioning import Json

# A wild creature that the whole channel may claim.
spawns = numbered(
    "spawns",
    owned_by("server_id", "servers", index=True),
    field("wild", JSON),
    Column("closes_at", BigInteger),  # null until somebody claims it
)


spawn_entries = Table(
    "spawn_entries",
    metadata,
    owned_by("spawn_id", "spawns", primary_key=True),
    owned_by("player_id", "players", primary_key=True, index=True),
)


class SpawnRow(NamedTuple):
    id: int
    server_id: int
    wild: Json
    closes_at: int | None


hunts = Table(
    "hunts",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("species", Text, primary_key=True),
    field("misses", Integer),  # encounters spent on it since it last came out
)
