"""Revisions of a server's rules and duel formats, and changes that await an answer."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from engine.storage.columns import added, field, metadata, numbered, owned_by


def _revision() -> tuple[Column[Any], ...]:
    return (
        field("number", Integer, primary_key=True),
        Column("author_id", BigInteger),  # null once that member has deleted their account
        field("author_name", Text),
        field("made_at", BigInteger),
        field("action", Text),
        Column("undo_to", Integer),  # the revision that an undo brings back; 0 is the defaults
        field("rules", JSON),
        Column("redo_to", Integer),  # the revision that a redo brings back
    )


revisions = Table("revisions", metadata, owned_by("server_id", "servers", primary_key=True), *_revision())


# The duel formats that admins have made. A built-in one has no row here, but may have revisions.
formats = Table(
    "formats",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("number", Integer, primary_key=True),
    field("name", Text),
)


format_revisions = Table(
    "format_revisions",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("format", Text, primary_key=True),  # its key
    *_revision(),
)


# Rules that wait for an admin to press a button.
proposals = numbered(
    "proposals",
    owned_by("server_id", "servers", index=True),
    field("action", Text),
    field("rules", JSON),
    added("format", Text, ""),  # empty: the server's own rules
)
