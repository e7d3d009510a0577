"""Rings the alarms that are due, each once."""

import logging
from collections.abc import Callable

from sqlalchemy import func, or_, select

from engine.errors import Unavailable
from engine.game.alarm_kinds import HANDLERS
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game
from engine.game.core.set_back import DRIFT_MS
from engine.storage.timer_tables import AlarmRow, alarms

log = logging.getLogger(__name__)

RETRY_MS = 60_000
EACH_LOOK = 100


async def ring_due(game: Game, ours: Callable[[int], bool] = lambda server_id: True) -> int:
    """Returns how many rang. Each has a transaction of its own, so players' writes get in between."""
    now = game.clock.now()
    if not game.next_alarm.take(now):
        return 0
    try:
        async with game.database.read() as tx:
            ripe = select(alarms).where(or_(alarms.c.due_at <= now, alarms.c.set_at > now + DRIFT_MS))
            due = [row for row in await tx.all(AlarmRow, ripe) if ours(row.server_id)]
            later = await tx.value(select(func.min(alarms.c.due_at)).where(alarms.c.due_at > now))
        game.next_alarm.bring_forward(now if due[EACH_LOOK:] else later or game.next_alarm.at)
        for row in sorted(due, key=lambda row: row.due_at)[:EACH_LOOK]:
            await _ring(game, row)
    except Unavailable as error:
        log.warning("Alarms are waiting for the database: %s", error)
        game.next_alarm.bring_forward(now)
        return 0
    return min(len(due), EACH_LOOK)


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
