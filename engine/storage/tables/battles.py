"""Battles, live and finished."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text, text

from engine.storage.columns import added, field, metadata, numbered, owned_by
from engine.versioning import Json

UNSWEPT = text("NOT swept")
"""A query must say it in just these words for SQLite to use the index."""


battles = numbered(
    "battles",
    owned_by("server_id", "servers", index=True),
    field("kind", Text),
    field("ruleset", Text),
    field("started_at", BigInteger),
    field("setup", LargeBinary),
    field("context", JSON),  # whatever its kind needs to settle it
    Column("ended_at", BigInteger),
    Column("report", JSON(none_as_null=True)),
    Column("history", LargeBinary),  # null unless it counted; empty once pruned
    added("revision", Integer, "0"),
    added("swept", Boolean, "0"),  # pruned, or found to be one that is kept
    added("during", Text, ""),  # the name of an event that lay over that revision
    Index("ix_battles_unswept", "server_id", "ended_at", sqlite_where=UNSWEPT, postgresql_where=UNSWEPT),
)


seats = Table(
    "seats",
    metadata,
    owned_by("battle_id", "battles", primary_key=True),
    field("seat", Integer, primary_key=True),
    owned_by("player_id", "players"),
    field("creature_ids", JSON),
    field("nicknames", JSON),
    Column("result", Text),
    added("ghost", Boolean, "0"),  # the team fought without its owner
    added("side", Integer, "0"),
    # The battle's, so that a search of a member's past need not open each battle's wide row.
    added("kind", Text, ""),
    added("ruleset", Text, ""),
    Index("ix_seats_own", "player_id", "battle_id", "kind", "ruleset"),
)


# The lock on a fighting player. It is the battle's own row, so whatever ends the battle frees it.
engagements = Table(
    "engagements",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    owned_by("battle_id", "battles", index=True),
)


# A battle's progress and its message, kept until its last frame has been shown.
checkpoints = Table(
    "checkpoints",
    metadata,
    owned_by("battle_id", "battles", primary_key=True),
    field("clock", Integer, 0),
    field("commands", Text, ""),
    field("channel_id", BigInteger),
    Column("message_id", BigInteger),
    field("token", Text),
    field("token_at", BigInteger),
    field("language", Text),
    added("private", Boolean, "0"),
    added("follow_up", Boolean, "0"),
    Column("panels", JSON(none_as_null=True)),  # by seat, each with the columns above
)


class BattleRow(NamedTuple):
    id: int
    server_id: int
    kind: str
    ruleset: str
    started_at: int
    setup: bytes
    context: Json
    ended_at: int | None
    report: Json | None
    history: bytes | None
    revision: int
    swept: bool
    during: str


class CheckpointRow(NamedTuple):
    battle_id: int
    clock: int
    commands: str
    channel_id: int
    message_id: int | None
    token: str
    token_at: int
    language: str
    private: bool
    follow_up: bool
    panels: Json | None
