"""A server's settings. Only the process that owns its shard changes them, so they are kept in memory."""

import secrets
from dataclasses import dataclass

from sqlalchemy import select

from engine.content.rules import Rules
from engine.storage.tables import servers
from engine.storage.transaction import Transaction

DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    secret: int
    season: int
    rules: Rules


async def read_server(tx: Transaction, server_id: int) -> Server | None:
    row = await tx.first(select(servers).where(servers.c.id == server_id))
    return Server(row.id, row.secret, row.season, DEFAULT_RULES) if row else None


async def found_server(tx: Transaction, server_id: int) -> Server:
    await tx.insert_new(servers, id=server_id, secret=secrets.randbits(63))
    server = await read_server(tx, server_id)
    assert server
    return server
