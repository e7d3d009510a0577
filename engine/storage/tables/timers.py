"""What is due later: alarms, and messages that a channel is owed."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from engine.storage.columns import field, metadata, numbered, owned_by
from engine.versioning import Json

alarms = Table(
    "alarms",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("kind", Text, primary_key=True),
    field("subject", Text, primary_key=True),
    field("due_at", BigInteger, index=True),
    field("set_at", BigInteger, index=True),
    Index(None, "server_id", "kind", "due_at"),
)


class AlarmRow(NamedTuple):
    server_id: int
    kind: str
    subject: str
    due_at: int
    set_at: int


notices = numbered(
    "notices",
    owned_by("server_id", "servers"),
    field("kind", Text),
    field("subject", Text),
    field("channel_id", BigInteger),
    Column("message_id", BigInteger),
    field("language", Text),  # empty: the server's
    field("data", JSON),
    field("version", Integer, 0),  # counts changes, so that one made while it is being drawn is not lost
    field("final", Boolean, False),
    field("tries", Integer, 0),
    Column("due_at", BigInteger, index=True),  # null while its message is up to date
    UniqueConstraint("server_id", "kind", "subject"),
    Index(None, "server_id", "channel_id", "kind", "due_at"),
)


class NoticeRow(NamedTuple):
    id: int
    server_id: int
    kind: str
    subject: str
    channel_id: int
    message_id: int | None
    language: str
    data: Json
    version: int
    final: bool
    tries: int
    due_at: int | None


notice_troubles = Table(
    "notice_troubles",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("channel_id", BigInteger, primary_key=True),
    field("kind", Text, primary_key=True),
    field("reason", Text),
    field("at", BigInteger),
)


class NoticeTroubleRow(NamedTuple):
    server_id: int
    channel_id: int
    kind: str
    reason: str
    at: int
