"""Notices that the bot has been away, whatever the cause, and has each server's deadlines made up for it.

Each connected shard stores a sign of life twice a minute. A start, a machine that slept, a lost gateway, a database
that took no writes and a restored backup all look alike: the last sign is old.
"""

import logging
from collections.abc import Collection

from sqlalchemy import func, or_, select

from engine.errors import Unavailable
from engine.game.alarm_kinds import APPOINTMENTS, WAITS, Alarms
from engine.game.core.context import DAY_MS, Game
from engine.game.core.outages import Outage
from engine.game.core.presence import Stretch, shard_of
from engine.storage.tables.timers import alarms
from engine.storage.tables.uptime import UptimeRow, uptimes
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

STORE_MS = 30_000
GAP_MS = 10_000
"""A shorter silence is a routine reconnection or a busy moment."""
KEPT_MS = 400 * DAY_MS
NEAR_MS = 3_600_000
"""Longer than a roll call, and than the grace after an outage."""


async def start(game: Game, shard_count: int, shard_ids: Collection[int]) -> None:
    """Call before the first press can come. No shard counts as connected yet."""
    game.presence.shard_count = shard_count
    await _come_back(game, shard_ids)
    game.presence.stretches.clear()  # however quickly it connects, that time is given back too


async def beat(game: Game) -> None:
    """Call every second, and before acting on a deadline. It seldom touches the database."""
    presence = game.presence
    async with presence.storing:
        now, stretches = game.clock.now(), presence.stretches
        lately = {shard for shard, stretch in stretches.items() if abs(now - stretch.seen_at) <= GAP_MS}
        steady, back = presence.connected & lately, presence.connected - lately
        if steady and abs(now - presence.stored_at) >= STORE_MS:
            async with game.database.write() as tx:
                for shard in steady:
                    await _store(game, tx, shard, Stretch(stretches[shard].began_at, now))
            presence.stored_at = now
        for shard in steady:
            stretches[shard].seen_at = now
        if back:
            await _come_back(game, back)


async def _come_back(game: Game, shards: Collection[int]) -> None:
    presence = game.presence
    async with game.database.write() as tx:
        now = game.clock.now()
        for shard in shards:
            if ended := presence.stretches.get(shard):
                await _store(game, tx, shard, ended)
        ours = uptimes.c.shard_count == presence.shard_count, uptimes.c.shard_id.in_(shards)
        await tx.delete(uptimes, *ours, uptimes.c.began_at > now)  # by a clock that ran ahead
        await tx.update(uptimes, *ours, uptimes.c.seen_at > now, seen_at=now)
        await _set_alarms(tx, presence.shard_count, shards, now)
        await tx.delete(uptimes, *ours, uptimes.c.seen_at < now - KEPT_MS)
        for shard in shards:
            await _store(game, tx, shard, Stretch(now, now))
        owed = await tx.column(select(alarms.c.server_id).filter_by(kind=Alarms.outage))
    presence.back_at = now
    presence.stretches |= {shard: Stretch(now, now) for shard in shards}
    game.first_things |= {each: _make_up for each in owed if shard_of(each, presence.shard_count) in shards}
    game.next_alarm.bring_forward(0)


async def _set_alarms(tx: Transaction, shard_count: int, shards: Collection[int], now: int) -> None:
    """Every deadline has an alarm, so a server that has none to move is owed nothing, and is not even loaded."""
    shard = uptimes.c["shard_count", "shard_id"]
    newest = select(*shard, *(func.max(each).label(each.name) for each in uptimes.c["began_at", "seen_at"]))
    seen = {(row.shard_count, row.shard_id): row.seen_at for row in await tx.all(UptimeRow, newest.group_by(*shard))}
    counts, rows = {count for count, _ in seen}, []
    movable = select(alarms.c.server_id).distinct().where(alarms.c.kind.in_(WAITS + APPOINTMENTS))
    pressed = set(await tx.column(movable.where(or_(alarms.c.kind.in_(WAITS), alarms.c.due_at <= now + NEAR_MS))))
    for server_id in await tx.column(movable):
        last = max((seen.get((count, shard_of(server_id, count)), 0) for count in counts), default=0)
        owed = 0 < last < now and (server_id in pressed or Outage(last, now).is_long)
        if owed and shard_of(server_id, shard_count) in shards:
            key = {"server_id": server_id, "kind": Alarms.outage, "subject": f"{last} {now}"}
            rows.append(key | {"due_at": now, "set_at": now})
    await tx.insert_all(alarms, rows)


async def _make_up(game: Game, server_id: int) -> None:
    """Rings the server's outage alarms ahead of their turn."""
    try:
        async with game.scope(server_id, write=True, first=True) as scope:
            taken = alarms.delete().filter_by(server_id=server_id, kind=Alarms.outage).returning(alarms.c.subject)
            for subject in sorted(await scope.tx.column(taken)):
                await Alarms.outage.handler(scope, subject)
    except Unavailable:
        raise
    except Exception:
        log.exception("Server %s plays on with its old deadlines until its outage alarm rings", server_id)
    game.first_things.pop(server_id, None)


async def _store(game: Game, tx: Transaction, shard: int, stretch: Stretch) -> None:
    await tx.put(uptimes, **UptimeRow(game.presence.shard_count, shard, stretch.began_at, stretch.seen_at)._asdict())
