"""Challenges and drafts."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, LargeBinary, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by, shown_in
from engine.versioning import Json

challenges = numbered(
    "challenges",
    owned_by("challenger_id", "players", index=True),
    owned_by("opponent_id", "players", index=True),
    field("ruleset", Text),
    field("rated", Boolean),
    field("expires_at", BigInteger),
    *shown_in(),
    Column("terms", JSON(none_as_null=True)),
)


# A battle whose teams are still being picked.
drafts = numbered(
    "drafts",
    owned_by("server_id", "servers", index=True),
    field("kind", Text),
    field("context", JSON),
    field("setup", LargeBinary),  # each side is a whole hand
    field("state", JSON),
)


# The lock on a drafting player, which goes when the draft does.
drafters = Table(
    "drafters",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    owned_by("draft_id", "drafts", index=True),
)


class ChallengeRow(NamedTuple):
    id: int
    challenger_id: int
    opponent_id: int
    ruleset: str
    rated: bool
    expires_at: int
    channel_id: int | None
    message_id: int | None
    language: str
    terms: Json | None


class DraftRow(NamedTuple):
    id: int
    server_id: int
    kind: str
    context: Json
    setup: bytes
    state: Json
