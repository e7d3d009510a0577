"""A server's settings. Only the process that owns its shard changes them, so they are kept in memory."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from engine.content.rules.model import FORMAT, Rules
from engine.storage.tables import bans, revisions, servers
from engine.storage.transaction import Transaction

DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    secret: int
    season: int
    rules: Rules
    revision: int
    """0 until the rules are first changed."""
    language: str
    """Empty: each member's own."""
    admin_role_id: int | None
    channels: frozenset[int]
    """Empty: every channel."""
    banned: frozenset[int]
    spawn_channel_id: int | None


def stored_rules(rules: Rules) -> dict[str, Any]:
    """Every parameter, so that a later change of defaults leaves a revision as it was."""
    return {"format": FORMAT, **rules.model_dump(mode="json")}


def rules_from(stored: dict[str, Any]) -> Rules:
    return Rules.model_validate({key: value for key, value in stored.items() if key != "format"})


async def read_server(tx: Transaction, server_id: int) -> Server | None:
    row = await tx.first(select(servers).where(servers.c.id == server_id))
    if not row:
        return None
    latest = await tx.first(
        select(revisions).filter_by(server_id=server_id).order_by(revisions.c.number.desc()).limit(1)
    )
    return Server(
        id=row.id,
        secret=row.secret,
        season=row.season,
        rules=rules_from(latest.rules) if latest else DEFAULT_RULES,
        revision=latest.number if latest else 0,
        language=row.language,
        admin_role_id=row.admin_role_id,
        spawn_channel_id=row.spawn_channel_id,
        channels=frozenset(map(int, row.channels.split())),
        banned=frozenset(await tx.column(select(bans.c.user_id).filter_by(server_id=server_id))),
    )


async def found_server(tx: Transaction, server_id: int, secret: int) -> Server:
    await tx.insert_new(servers, id=server_id, secret=secret)
    server = await read_server(tx, server_id)
    assert server
    return server
