"""Notices that a database is a copy which was put back, however that was done.

It gives out its ids, numbers and versions a second time. So it gets a new stamp, which every button carries.
"""

import hashlib
import secrets
from base64 import urlsafe_b64encode

from sqlalchemy import select, text

from engine.storage.backups import COPY_MARK, explained
from engine.storage.database import Database
from engine.storage.files import PRIVATE_FILE, starts_file
from engine.storage.tables.servers import facts
from engine.storage.transaction import Transaction

STAMP, STARTS, PLACE = "stamp", "starts", "place"
_PLACE = text("SELECT system_identifier || '/' || 'facts'::regclass::oid FROM pg_control_system()")
"""pg_restore makes every table anew."""


async def stamp(tx: Transaction) -> str:
    """Empty until the first restore."""
    return await _fact(tx, STAMP) or ""


async def restamp_if_restored(database: Database, tx: Transaction) -> bool:
    if database.is_postgres:
        before, place = await _fact(tx, PLACE), await tx.value(_PLACE)
        if restored := before not in (None, place):
            await restamp(tx, place)  # processes that start together arrive at the same one
        await tx.put(facts, key=PLACE, value=place)
        return restored
    behind = int(await _fact(tx, STARTS) or 0) < _starts_seen(database)
    if restored := behind or await is_copy(tx):
        await restamp(tx)
        await tx.put(facts, key=STARTS, value=str(_starts_seen(database)))
        await tx.run(text("PRAGMA user_version=0"))
    return restored


async def restamp(tx: Transaction, seed: str = "") -> None:
    digest = hashlib.sha256(seed.encode()).digest() if seed else secrets.token_bytes(3)
    await tx.put(facts, key=STAMP, value=urlsafe_b64encode(digest[:3]).decode())


async def is_copy(tx: Transaction) -> bool:
    """Of a SQLite file: it was written as a backup, and no bot has started on it."""
    return bool(await tx.value(text("PRAGMA user_version")) == COPY_MARK)


async def count_start_or_stop(database: Database) -> None:
    """Gives away a copy that the host made by other means. The file follows the commit, so it is never ahead."""
    if database.is_postgres:
        return
    async with database.write() as tx:
        count = str(int(await _fact(tx, STARTS) or 0) + 1)
        await tx.put(facts, key=STARTS, value=count)
    file = starts_file(database.path)
    with explained(f"write {file}", database.path):
        file.touch(PRIVATE_FILE)
        file.write_text(count)


def _starts_seen(database: Database) -> int:
    file = starts_file(database.path)
    with explained(f"read {file}", database.path):
        return int(seen) if file.exists() and (seen := file.read_bytes()).isdigit() else 0


async def _fact(tx: Transaction, key: str) -> str | None:
    value: str | None = await tx.value(select(facts.c.value).filter_by(key=key))
    return value
