"""A server's data outlives the bot's stay there by a grace period, so that a kick by mistake loses nothing."""

import logging
from collections.abc import Callable

from sqlalchemy import select

from engine.game.core import activity, carryovers
from engine.game.core.context import DAY_MS, Game
from engine.game.rankings.score_counts import withdraw
from engine.storage.tables.battles import battles
from engine.storage.tables.players import farewells, players
from engine.storage.tables.reports import KEPT_MS, reports
from engine.storage.tables.servers import ServerRow, servers

log = logging.getLogger(__name__)

GRACE_DAYS = 30
BATCHES = ((battles, 500), (players, 10))
"""Rows removed in one transaction, so that other servers' writes are not kept waiting."""


async def left(game: Game, server_id: int) -> None:
    async with game.database.write(server_id) as tx:
        await tx.update(servers, servers.c.id == server_id, servers.c.left_at.is_(None), left_at=game.clock.now())


async def returned(game: Game, server_id: int) -> None:
    async with game.database.write(server_id) as tx:
        await tx.update(servers, servers.c.id == server_id, left_at=None)


async def still_wanted(game: Game, server_id: int) -> None:
    """Someone has used a command there, so the grace period starts again. Writes at most once a day."""
    stale = (servers.c.id == server_id, servers.c.left_at < game.clock.now() - DAY_MS)
    async with game.database.read() as tx:
        if not await tx.count(servers, *stale):
            return
    async with game.database.write(server_id) as tx:
        await tx.update(servers, *stale, left_at=game.clock.now())


async def sweep(game: Game, ours: Callable[[int], bool], present: Callable[[int], bool]) -> None:
    """Notes the comings and goings that were missed while offline, and removes what is past its grace."""
    async with game.database.write() as tx:
        await tx.delete(farewells, farewells.c.until <= game.clock.now())
        await carryovers.forget_expired(tx, game.clock.now())
        await activity.forget_old(tx, game.clock.now())
        await tx.delete(reports, reports.c.at <= game.clock.now() - KEPT_MS)
        rows = await tx.all(ServerRow, select(servers))
    for row in rows:
        server_id, left_at = row.id, row.left_at
        if not ours(server_id):
            continue
        if present(server_id):
            if left_at is not None:
                await returned(game, server_id)
        elif left_at is None:
            await left(game, server_id)
        elif left_at <= game.clock.now() - GRACE_DAYS * DAY_MS:
            while await _remove_some(game, server_id, left_at):
                pass


async def _remove_some(game: Game, server_id: int, left_at: int) -> bool:
    """True while more is left to remove."""
    if any(live.record.server_id == server_id for live in game.live.values()):
        return False
    async with game.database.write(server_id) as tx:
        if not await tx.count(servers, servers.c.id == server_id, servers.c.left_at == left_at):
            return False
        for table, size in BATCHES:
            if ids := await tx.column(select(table.c.id).filter_by(server_id=server_id).limit(size)):
                if table is players:
                    await withdraw(tx, ids)  # the bot may be invited back before the last batch
                await tx.delete(table, table.c.id.in_(ids))
                return True
        await tx.delete(servers, servers.c.id == server_id)
        tx.on_commit.append(lambda: game.servers.pop(server_id, None))
    log.info("Removed the data of server %s, which the bot left over %d days ago", server_id, GRACE_DAYS)
    return False
