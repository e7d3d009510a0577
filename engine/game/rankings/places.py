"""Who has a place on a duel board. Only duels change that, never the clock, so an outage cannot."""

from sqlalchemy import select

from engine.game.core.context import DAY_MS, Scope
from engine.game.rankings.score_counts import BoardKey, recount
from engine.storage.tables.boards import scores
from engine.storage.tables.ratings import rating_changes

DUELS_TO_PLACE = 3
DAYS_TO_LAPSE = 14
"""Whoever sits out this many days on which others fought needs one more duel."""


async def count_day(scope: Scope, key: BoardKey) -> None:
    """Call before a fought duel is recorded. The day's first is a day sat out by all, until they fight."""
    fought = select(rating_changes.c.at).filter_by(fought=True, **key._asdict())
    latest = await scope.tx.value(fought.order_by(rating_changes.c.id.desc()).limit(1))
    if latest is not None and latest // DAY_MS >= scope.day:
        return
    placed = [scores.c[name] == value for name, value in dict(key._asdict(), duels_missing=0).items()]
    if await scope.tx.update(scores, *placed, scores.c.days_out >= DAYS_TO_LAPSE, duels_missing=1):
        await recount(scope.tx, key)
    await scope.tx.update(scores, *placed, days_out=scores.c.days_out + 1)
