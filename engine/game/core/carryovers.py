"""How much of each limit a member's deleted accounts used. `players/limits.py` lists the limits."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import PlayerScope
from engine.game.core.probation import mark_of
from engine.storage.tables.carryovers import carryovers
from engine.storage.tables.servers import servers
from engine.storage.transaction import Transaction

KEPT_DAYS = 90
"""The longest, for a season that nobody ends."""


class Carryover(NamedTuple):
    key: str
    """Names the limit and its day, week or season."""
    amount: int
    until: int
    season: int | None = None
    """It goes sooner if this season ends."""


async def carry(scope: PlayerScope, used: Carryover) -> None:
    await scope.tx.put(carryovers, **_member(scope), **used._asdict())


async def carried(scope: PlayerScope, key: str) -> int:
    return int(await scope.tx.value(select(carryovers.c.amount).filter_by(**_member(scope), key=key)) or 0)


async def forget_expired(tx: Transaction, now: int) -> None:
    season = select(servers.c.season).where(servers.c.id == carryovers.c.server_id).scalar_subquery()
    await tx.delete(carryovers, (carryovers.c.until <= now) | (carryovers.c.season < season))


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    theirs = select(*carryovers.c["key", "amount", "until"]).filter_by(**_member(scope))
    return await scope.tx.mappings(theirs.order_by(carryovers.c.key))


def _member(scope: PlayerScope) -> dict[str, int]:
    return {"server_id": scope.server.id, "mark": mark_of(scope, scope.player.user_id)}
