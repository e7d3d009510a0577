"""Reads a result of any length without holding up the event loop."""

import asyncio

from sqlalchemy import Executable

from engine.storage.transaction import Transaction

ROWS = 1000


async def mappings_in_slices(tx: Transaction, statement: Executable) -> list[dict[str, object]]:
    """As `Transaction.mappings`, for rows that pile up for as long as a member plays."""
    found: list[dict[str, object]] = []
    for rows in (await tx.connection.execute(statement)).mappings().partitions(ROWS):
        found += map(dict, rows)
        await asyncio.sleep(0)
    return found
