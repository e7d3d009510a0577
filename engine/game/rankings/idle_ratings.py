"""Takes idle members off the top of a duel board. Their rating is kept aside, and their next duel starts from it.

Only the listed score changes, so ranks are counted as on any other board and reading one costs nothing more.
"""

from sqlalchemy import func, select

from engine.game.core.alarms import set_alarm
from engine.game.core.context import DAY_MS, Scope
from engine.game.rankings.rating_math import START
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.rows import ScoreRow
from engine.storage.tables import scores

ALARM = "idle_ratings"
IDLE_DAYS = 14
IDLE_MS = IDLE_DAYS * DAY_MS
UNTIMED = 0
"""The `idle_at` of a rating from before there was any."""
PODIUM = 3
EACH_RING = 50
RATING = func.coalesce(scores.c.kept_rating, scores.c.score)
"""`rating_of`, for a query."""


def rating_of(row: ScoreRow | None) -> int:
    """What a member's next duel starts from, whether or not they are idle."""
    if row is None:
        return START
    return row.score if row.kept_rating is None else row.kept_rating


async def watch(scope: Scope) -> None:
    """Sets the server's one alarm for whoever is next to fall idle."""
    due = await scope.tx.value(select(func.min(scores.c.idle_at)).filter_by(server_id=scope.server.id))
    if due is not None:
        await set_alarm(scope, ALARM, "", due)


async def set_aside(scope: Scope, _subject: str) -> None:
    tx, here = scope.tx, scores.c.server_id == scope.server.id
    await tx.update(scores, here, scores.c.idle_at == UNTIMED, idle_at=scope.now + IDLE_MS)
    due = select(scores).where(here, scores.c.idle_at <= scope.now).order_by(scores.c.idle_at).limit(EACH_RING)
    highest: dict[BoardKey, int] = {}
    for row in await tx.all(ScoreRow, due):
        key, listed, kept = BoardKey(row.server_id, row.board, row.season), row.score, None
        if row.season == scope.server.season:  # a finished season stays as it ended
            if key not in highest:
                highest[key] = await _highest_listing(scope, key)
            listed, kept = min(row.score, highest[key]), row.score
        await put_score(tx, key, row.player_id, row.score, listed, idle_at=None, kept_rating=kept)
    await watch(scope)


async def _highest_listing(scope: Scope, key: BoardKey) -> int:
    """No better than a newcomer, and under the best few who still play."""
    playing = select(scores.c.score).filter_by(**key._asdict()).where(scores.c.idle_at > scope.now)
    best = await scope.tx.column(playing.order_by(scores.c.score.desc()).limit(PODIUM))
    return min([START, *(int(score) - 1 for score in best)])
