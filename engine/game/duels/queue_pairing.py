"""Who in the queue meets whom, who is asked first, and who is dropped."""

from engine.game.core import notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.duel_formats import DuelFormat, all_formats
from engine.game.core.live_battles import MessageRef
from engine.game.core.set_back import DRIFT_MS
from engine.game.duels import ratings
from engine.game.duels.queue_entries import CALL, change, entries, release, remove, tell
from engine.game.duels.starting import Contender, start_duel
from engine.game.rankings.score_counts import BoardKey
from engine.game.rankings.transfers import rating_of
from engine.storage.tables.opponents import QueueEntryRow, queue_entries

LOOK_MS = 5000
ASK_AFTER_MS = 2 * 60_000
ANSWER_MS = 60_000
UNSHOWN_MS = 60_000
"""How long an entry is kept whose member never saw that they had joined."""
FIRST_WINDOW, WIDER_EACH_SECOND = 150, 5
MOST_COMPARED = 5


def window(waited_ms: int) -> int:
    """The widest gap in rating that is accepted after this wait."""
    return FIRST_WINDOW + WIDER_EACH_SECOND * max(0, waited_ms) // 1000


async def look_soon(scope: Scope) -> None:
    await set_alarm(scope, scope.alarms.queue, "", scope.now + 1000)


async def look(scope: Scope, _subject: str = "") -> None:
    """Bring the server's whole queue up to date."""
    formats = {each.key: each for each in await all_formats(scope)}
    for row in await entries(scope):
        if why := _why_dropped(scope, row):
            await remove(scope, row, why)
    members = {row.id: await scope.for_player_id(row.player_id) for row in await entries(scope)}
    for row in await entries(scope):
        if not await members[row.id].is_free():
            del members[row.id]
            if row.seen_at:  # so that they are asked, and do not go from one battle straight into the next
                await change(scope, row, seen_at=0)
    for key in dict.fromkeys(row.format_key for row in await entries(scope)):
        await _start_those_held(scope, formats[key], members)
        await _pair(scope, formats[key], members)
    if left := await entries(scope):
        alone = len({row.format_key for row in left}) == len(left)
        quiet = alone and all(row.message_id and _is_away(scope, row) for row in left)  # only a newcomer changes it
        await set_alarm(
            scope, scope.alarms.queue, "", min(row.expires_at for row in left) if quiet else scope.now + LOOK_MS
        )


def _why_dropped(scope: Scope, row: QueueEntryRow) -> str | None:
    if row.joined_at > scope.now + DRIFT_MS or (not _is_shown(scope, row) and scope.now - row.joined_at > UNSHOWN_MS):
        return "expired"
    if row.asked_until:
        return "missed" if row.asked_until <= scope.now else None
    return "expired" if row.expires_at <= scope.now and not row.partner_id else None


async def _start_those_held(scope: Scope, duel_format: DuelFormat, free: dict[int, PlayerScope]) -> None:
    rows = {row.id: row for row in await entries(scope, format_key=duel_format.key)}
    for first in rows.values():
        if first.partner_id and first.id < first.partner_id:
            pair = first, rows[first.partner_id]
            if any(row.id not in free for row in pair):
                for row in pair:
                    await release(scope, row)
            elif not any(row.asked_until for row in pair):
                await _start(scope, duel_format, pair, free)


async def _pair(scope: Scope, duel_format: DuelFormat, free: dict[int, PlayerScope]) -> None:
    """Whoever has waited longest gets the nearest rating in reach, and a rated duel rather than a friendly one."""
    unpaired = await entries(scope, format_key=duel_format.key, partner_id=None)
    rows = [row for row in unpaired if row.id in free and _is_shown(scope, row)]
    rating = {row.id: await _rating(scope, duel_format, row.player_id) for row in rows} if rows[1:] else {}
    while rows:
        first = rows.pop(0)
        gaps = sorted((abs(rating[row.id] - rating[first.id]), row) for row in rows)
        reach = window(scope.now - first.joined_at)
        near = [row for gap, row in gaps if gap <= reach or row.any_rating or first.any_rating][:MOST_COMPARED]
        if near:
            rated = [row for row in near if not await ratings.why_unrated(free[first.id], free[row.id])]
            rows.remove(second := (rated or near)[0])
            if _is_away(scope, first) or _is_away(scope, second):
                await _hold(scope, first, second)
                await _hold(scope, second, first)
            else:
                await _start(scope, duel_format, (first, second), free)


def _is_shown(scope: Scope, row: QueueEntryRow) -> bool:
    """A crash may have come just after their screen was sent. They count as away, so they are asked first."""
    return bool(row.message_id) or row.joined_at < scope.game.presence.back_at


def _is_away(scope: Scope, row: QueueEntryRow) -> bool:
    return scope.now - row.seen_at > ASK_AFTER_MS


async def _hold(scope: Scope, row: QueueEntryRow, partner: QueueEntryRow) -> None:
    asked_until = scope.now + ANSWER_MS if _is_away(scope, row) else None
    tell(scope, await change(scope, row, partner_id=partner.id, asked_until=asked_until), "held")
    if asked_until:
        await notices.post(scope, CALL, row.id, row.channel_id, language=row.language)


async def _start(
    scope: Scope, duel_format: DuelFormat, pair: tuple[QueueEntryRow, QueueEntryRow], free: dict[int, PlayerScope]
) -> None:
    """Spectators see it where the longer wait began."""
    first, second = (free[row.id] for row in pair)
    channel_id, state = pair[0].channel_id, "friendly" if await ratings.why_unrated(first, second) else "rated"
    await scope.tx.update(queue_entries, queue_entries.c.id.in_([row.id for row in pair]), partner_id=None)
    for row in pair:
        await remove(scope, row._replace(channel_id=channel_id), state)
    message_ref = MessageRef(channel_id, token_at=scope.now, language=scope.server.language or pair[0].language)
    await start_duel(duel_format, (Contender(first), Contender(second)), True, message_ref)


async def _rating(scope: Scope, duel_format: DuelFormat, player_id: int) -> int:
    return await rating_of(scope.tx, BoardKey(scope.server.id, duel_format.board, scope.server.season), player_id)
