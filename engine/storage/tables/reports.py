"""What members have reported to a server's admins."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Index, Text

from engine.storage.columns import field, numbered, owned_by

KEPT_MS = 90 * 86_400_000

reports = numbered(
    "reports",
    owned_by("server_id", "servers"),
    field("at", BigInteger, index=True),
    field("kind", Text),
    field("reporter_id", BigInteger),  # Discord's ids: neither need have an account
    field("reporter_name", Text),
    Column("subject_id", BigInteger),
    field("subject_name", Text),  # as it was then, since it may be what is reported
    Column("trade", BigInteger),
    field("text", Text),
    field("closed", Boolean, False),
    Index(None, "server_id", "closed", "id"),
    Index(None, "server_id", "reporter_id"),
)


class ReportRow(NamedTuple):
    id: int
    server_id: int
    at: int
    kind: str
    reporter_id: int
    reporter_name: str
    subject_id: int | None
    subject_name: str
    trade: int | None
    text: str
    closed: bool
