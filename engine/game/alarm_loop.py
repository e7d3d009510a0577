"""Rings the alarms that are due, each once."""

import logging
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from sqlalchemy import func, or_, select, union

from engine.errors import Unavailable
from engine.game import uptime
from engine.game.alarm_kinds import HANDLERS
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game
from engine.game.core.set_back import DRIFT_MS
from engine.storage.tables.timers import AlarmRow, alarms
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

RETRY_MS = 60_000
EACH_LOOK = 100


class _Lane(NamedTuple):
    kind: str
    server_id: int


async def ring_due(game: Game, ours: Callable[[int], bool] = lambda server_id: True) -> int:
    """Returns how many rang. Each has a transaction of its own, so players' writes get in between."""
    try:
        await uptime.beat(game)
        look, now = game.next_alarm, game.clock.now()
        since = look.unread_since(now)
        if since is None and not look.lanes:
            return 0
        async with game.database.read() as tx:
            if since is not None:
                await _find_lanes(game, tx, ours, since, now)
            due = await _take_turns(game, tx, ours, now)
        for row in sorted(due, key=lambda row: row.due_at):
            await uptime.beat(game)
            await _ring(game, row)
    except Unavailable as error:
        log.warning("Alarms are waiting for the database: %s", error)
        game.next_alarm.bring_forward(0)
        return 0
    return len(due)


async def _find_lanes(game: Game, tx: Transaction, ours: Callable[[int], bool], since: int, now: int) -> None:
    look, lanes = game.next_alarm, select(*alarms.c[_Lane._fields])
    ripe = union(lanes.where(alarms.c.due_at.between(since, now)), lanes.where(alarms.c.set_at > now + DRIFT_MS))
    for lane in await tx.all(_Lane, ripe):
        if ours(lane.server_id):
            look.lanes.add(lane)
    look.bring_forward(await tx.value(select(func.min(alarms.c.due_at)).where(alarms.c.due_at > now)) or look.at)


async def _take_turns(game: Game, tx: Transaction, ours: Callable[[int], bool], now: int) -> list[AlarmRow]:
    """The next lanes share the look equally."""
    lanes, ripe, set_ahead = game.next_alarm.lanes, alarms.c.due_at <= now, alarms.c.set_at > now + DRIFT_MS
    if lanes and await tx.value(select(alarms.c.kind).where(set_ahead).limit(1)):  # an OR reads the whole lane
        ripe = or_(ripe, set_ahead)
    due: list[AlarmRow] = []
    turns = list(islice(lanes, EACH_LOOK))
    for number, lane in enumerate(turns):
        (kind, server_id), share = lane, (EACH_LOOK - len(due)) // (len(turns) - number)
        oldest = select(alarms).filter_by(kind=kind, server_id=server_id).where(ripe).order_by(alarms.c.due_at)
        rows = await tx.all(AlarmRow, oldest.limit(share + 1)) if ours(server_id) else []
        due += rows[:share]
        lanes.served(lane)
        if len(rows) <= share:
            lanes.drop(lane)
    return due


async def _ring(game: Game, row: AlarmRow) -> None:
    try:
        async with game.scope(row.server_id, write=True) as scope:
            if await scope.tx.delete(alarms, *(alarms.c[name] == value for name, value in row._asdict().items())):
                await HANDLERS[row.kind](scope, row.subject)
    except Unavailable:
        raise
    except Exception:
        log.exception("The %s alarm of %s failed, and will ring again", row.kind, row.subject)
        async with game.scope(row.server_id, write=True) as scope:
            await set_alarm(scope, row.kind, row.subject, scope.now + RETRY_MS)
