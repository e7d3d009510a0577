"""Players, their coins and items, and what they have claimed."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, Index, Integer, Table, Text, UniqueConstraint

from engine.storage.columns import added, field, metadata, numbered, owned_by

players = numbered(
    "players",
    owned_by("server_id", "servers"),
    field("user_id", BigInteger),
    field("name", Text),
    field("joined_at", BigInteger),
    field("last_number", Integer, 0),
    field("captures", Integer, 0),
    field("energy", Integer),
    field("energy_at", BigInteger),
    added("coins", BigInteger, "0"),
    added("streak", Integer, "0"),
    added("last_daily", Integer, "0"),  # days since 1970, UTC
    added("language", Text, ""),  # of their Discord when they last played; empty if not known
    added("stage", Boolean, "1"),
    UniqueConstraint("server_id", "user_id"),
    CheckConstraint("energy >= 0", name="energy"),
)


# One row for each thing that may happen only once to a player: a throw, a reward, a purchase.
claims = Table(
    "claims",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("key", Text, primary_key=True),
)


ledger = numbered(
    "ledger",
    owned_by("player_id", "players"),
    field("key", Text),
    field("amount", BigInteger),
    field("reason", Text),
    field("at", BigInteger),
    UniqueConstraint("player_id", "key"),
    Index("ix_ledger_by_reason", "player_id", "reason", "at"),
)


items = Table(
    "items",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("item", Text, primary_key=True),
    field("amount", Integer),
    CheckConstraint("amount >= 0", name="amount"),
)


# That somebody deleted their account here, for one day. `mark` is a salted hash of their id.
farewells = Table(
    "farewells",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("mark", BigInteger, primary_key=True),
    field("until", BigInteger),
    Column("energy", Integer),  # as the account left it
    Column("energy_at", BigInteger),
)


class PlayerRow(NamedTuple):
    id: int
    server_id: int
    user_id: int
    name: str
    joined_at: int
    last_number: int
    captures: int
    energy: int
    energy_at: int
    coins: int
    streak: int
    last_daily: int
    language: str
    stage: bool


class LedgerRow(NamedTuple):
    id: int
    player_id: int
    key: str
    amount: int
    reason: str
    at: int


class ItemRow(NamedTuple):
    player_id: int
    item: str
    amount: int
