"""Raids that are gathering, and their weekly rewards. A raid under way is a battle."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by

raid_lobbies = numbered(
    "raid_lobbies",
    owned_by("server_id", "servers", index=True),
    field("channel_id", BigInteger),
    field("week", Integer),
    field("seed", BigInteger),
    field("expires_at", BigInteger),
)


class RaidLobbyRow(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    week: int
    seed: int
    expires_at: int


raiders = numbered(
    "raiders",
    owned_by("lobby_id", "raid_lobbies", index=True),
    owned_by("player_id", "players", unique=True),
    Column("creature_id", BigInteger, ForeignKey("creatures.id", ondelete="SET NULL"), index=True),  # null: their lead
)


class RaiderRow(NamedTuple):
    id: int
    lobby_id: int
    player_id: int
    creature_id: int | None


# A boss that was caught. It waits here while its owner's collection is full.
raid_catches = Table(
    "raid_catches",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("week", Integer, primary_key=True),
    field("species", Text),
    field("level", Integer),
    field("seed", BigInteger),  # of its rolls
    field("radiant", Boolean),
    field("collected", Boolean, False),
)


class RaidCatchRow(NamedTuple):
    player_id: int
    week: int
    species: str
    level: int
    seed: int
    radiant: bool
    collected: bool
