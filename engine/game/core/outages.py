"""A time in which a server's members could not play, and what it does to a deadline."""

from typing import NamedTuple

from sqlalchemy import BigInteger, literal, select

from engine.game.core.context import DAY_MS, Scope
from engine.storage.tables.uptime import UptimeRow, uptimes

GRACE_MS = 3 * 60_000
"""The least time that players get after an outage, unless the whole wait is shorter."""
LONG_MS = 5 * 60_000


class Outage(NamedTuple):
    began_at: int
    ended_at: int

    @property
    def length_ms(self) -> int:
        return self.ended_at - self.began_at

    @property
    def is_long(self) -> bool:
        """So long that whoever was waiting has gone, and must be called."""
        return self.length_ms >= LONG_MS

    def moved(self, now: int, deadline: int, length_ms: int) -> int:
        """The deadline of a wait of `length_ms`, with the time that it had left."""
        return min(max(deadline + self.length_ms, now + GRACE_MS), now + length_ms)


async def of_server(scope: Scope) -> list[Outage]:
    """Oldest first, whichever shards have served it."""
    its_shard = uptimes.c.shard_id == literal(scope.server.id >> 22, BigInteger) % uptimes.c.shard_count
    stretches = select(uptimes).where(its_shard, uptimes.c.began_at <= scope.now).order_by(uptimes.c.began_at)
    found, seen_at = [], 0
    for row in await scope.tx.all(UptimeRow, stretches):
        if 0 < seen_at < row.began_at:
            found.append(Outage(seen_at, row.began_at))
        seen_at = max(seen_at, row.seen_at)
    return found


async def days_spoilt(scope: Scope) -> set[int]:
    """Those on which a member may have come in vain: a long outage touched them, or any took their last moment."""
    days: set[int] = set()
    for outage in await of_server(scope):
        days.update(range(outage.began_at // DAY_MS, outage.ended_at // DAY_MS + outage.is_long))
    return days
