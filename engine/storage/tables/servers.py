"""A server, its bans and its audit log. All game data hangs from a server, and goes when it does."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, Table, Text

from engine.storage.columns import added, field, metadata, numbered, owned_by
from engine.versioning import Json

facts = Table("facts", metadata, field("key", Text, primary_key=True), field("value", Text))


servers = Table(
    "servers",
    metadata,
    field("id", BigInteger, primary_key=True, autoincrement=False),
    field("season", Integer, 1),
    field("secret", BigInteger),  # seeds whatever is the same for the whole server
    added("language", Text, ""),
    added("channels", Text, ""),
    Column("admin_role_id", BigInteger),
    Column("spawn_channel_id", BigInteger),
    Column("left_at", BigInteger),  # when the bot was found to be gone from it
    added("default_format", Text, ""),  # empty: that of its ruleset
    added("formats_made", Integer, "0"),  # numbers their keys, so that none is used twice
    added("time_zone", Text, "UTC"),
    Column("announce_channel_id", BigInteger),
    Column("season_ends_at", BigInteger),  # null: when an admin ends it
    added("stage", Boolean, "1"),
)


bans = Table(
    "bans",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("user_id", BigInteger, primary_key=True),
    Column("until", BigInteger),  # null: until an admin lifts it
    added("reason", Text, ""),
)
BAN_REASON = "ban_reason"
"""An action of its own in the audit log, so that it can go with the member's account."""


audit = numbered(
    "audit",
    owned_by("server_id", "servers", index=True),
    field("at", BigInteger),
    Column("actor_id", BigInteger),  # an id and its name are both cleared when that member deletes their account
    field("actor_name", Text),
    Column("target_id", BigInteger),
    field("target_name", Text),
    field("action", Text),
    field("detail", JSON),
    Index(None, "server_id", "target_id"),
)


class ServerRow(NamedTuple):
    id: int
    season: int
    secret: int
    language: str
    channels: str
    admin_role_id: int | None
    spawn_channel_id: int | None
    left_at: int | None
    default_format: str
    formats_made: int
    time_zone: str
    announce_channel_id: int | None
    season_ends_at: int | None
    stage: bool


class Ban(NamedTuple):
    until: int | None
    reason: str


class AuditRow(NamedTuple):
    id: int
    server_id: int
    at: int
    actor_id: int | None
    actor_name: str
    target_id: int | None
    target_name: str
    action: str
    detail: Json
