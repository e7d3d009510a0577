"""Events: changes that lie over a server's rules for a time."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Integer, Text

from engine.storage.columns import field, numbered, owned_by
from engine.versioning import Json

events = numbered(
    "events",
    owned_by("server_id", "servers", index=True),
    field("name", Text),
    field("local_start", Text),  # by the server's clocks, which `starts_at` follows from one week or zone to the next
    field("starts_at", BigInteger),
    field("hours", Integer),
    field("weekly", Boolean),
    field("running", Boolean),
    field("edition", Integer),  # rises with each change to the row
    field("channel_id", BigInteger),  # where it was made
    field("rules", JSON),
)


class EventRow(NamedTuple):
    id: int
    server_id: int
    name: str
    local_start: str
    starts_at: int
    hours: int
    weekly: bool
    running: bool
    edition: int
    channel_id: int
    rules: Json
