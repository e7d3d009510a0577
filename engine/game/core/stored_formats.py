"""What admins have stored of a server's duel formats."""

import logging
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, cast, func, select

from engine.content.rules.stored import unpack_changes
from engine.storage.tables.rules import format_revisions, formats
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

MADE_KEY = re.compile(r"f-[1-9][0-9]{0,8}")

_MADE = select(formats.c.number, formats.c.name).filter_by(server_id=bindparam("server")).order_by(formats.c.number)
_NEWEST = (
    select(format_revisions.c.format, func.max(format_revisions.c.number).label("number"))
    .filter_by(server_id=bindparam("server"))
    .group_by(format_revisions.c.format)
    .subquery()
)
_LATEST = select(format_revisions.c.format, format_revisions.c.number, cast(format_revisions.c.rules, Text)).where(
    format_revisions.c.server_id == bindparam("server"),
    format_revisions.c.format == _NEWEST.c.format,
    format_revisions.c.number == _NEWEST.c.number,
)


class StoredFormat(NamedTuple):
    name: str = ""
    """Empty for a built-in one."""
    revision: int = 0
    overrides: Mapping[str, Any] = MappingProxyType({})
    unread: tuple[str, ...] = ()
    """Keys that this version cannot use, and that follow the server for now."""


class _Made(NamedTuple):
    number: int
    name: str


class _Latest(NamedTuple):
    format: str
    number: int
    rules: str


def made_key(number: int) -> str:
    return f"f-{number}"


def made_number(key: str) -> int:
    return int(key.removeprefix("f-"))


async def read_formats(tx: Transaction, server_id: int) -> dict[str, StoredFormat]:
    found = {made_key(row.number): StoredFormat(row.name) for row in await tx.all(_Made, _MADE, server=server_id)}
    for key, revision, rules in await tx.all(_Latest, _LATEST, server=server_id):
        found[key] = StoredFormat(found.get(key, StoredFormat()).name, revision, *unpack_changes(rules))
        if unread := found[key].unread:
            log.warning("Format %s of server %s has rules that cannot be read: %s", key, server_id, unread)
    return found
