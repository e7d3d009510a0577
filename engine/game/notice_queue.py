"""Which notices go out next."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select, union

from engine.game.core.context import Game
from engine.game.core.notices import LONGEST_MS
from engine.game.core.rota import Lane
from engine.storage.tables.timers import NoticeRow, notices
from engine.storage.transaction import Transaction

AT_ONCE, AT_ONCE_IN_A_SERVER = 20, 5
OVERTAKE_EVERY = 5
"""While several kinds wait in a channel, so often the one that has waited least goes first."""


class _Lane(NamedTuple):
    kind: str
    server_id: int
    channel_id: int


class NoticeQueue:
    def __init__(self, game: Game, ours: Callable[[int], bool]) -> None:
        self._game, self._ours = game, ours
        self._contested = Counter[int]()

    async def take(self, busy: Mapping[int, int]) -> list[NoticeRow]:
        """One for each channel, which keeps its posts in order and within its rate. `busy` gives channels' servers."""
        look, now = self._game.next_notice, self._game.clock.now()
        since = look.unread_since(now)
        if since is None and not look.lanes:
            return []
        try:
            async with self._game.database.read() as tx:
                if since is not None:
                    await self._find_lanes(tx, since, now)
                return await self._choose(tx, dict(busy), now)
        except BaseException:
            look.bring_forward(0)
            raise

    async def _find_lanes(self, tx: Transaction, since: int, now: int) -> None:
        look, lanes = self._game.next_notice, select(*notices.c[_Lane._fields])
        ripe = union(lanes.where(notices.c.due_at.between(since, now)), lanes.where(_left_ahead(now)))
        for lane in await tx.all(_Lane, ripe):
            if self._ours(lane.server_id):
                look.lanes.add(lane)
        look.bring_forward(await tx.value(select(func.min(notices.c.due_at)).where(notices.c.due_at > now)) or look.at)

    async def _choose(self, tx: Transaction, busy: dict[int, int], now: int) -> list[NoticeRow]:
        lanes, load = self._game.next_notice.lanes, Counter(busy.values())
        chosen: list[NoticeRow] = []
        empty: dict[Lane, None] = {}
        for lane in lanes:
            _, server_id, channel_id = lane
            if len(busy) >= AT_ONCE:
                break
            if channel_id in busy or load[server_id] >= AT_ONCE_IN_A_SERVER or lane in empty:
                continue
            heads = {each: await _oldest(tx, each, now) for each in lanes.of_every_kind(server_id, channel_id)}
            empty |= {each: None for each, head in heads.items() if not head}
            if notice := self._pick(channel_id, [each for each in heads.values() if each]):
                chosen.append(notice)
                busy[channel_id] = server_id
                load[server_id] += 1
        for lane in empty:
            lanes.drop(lane)
        for notice in chosen:
            lanes.served((notice.kind, notice.server_id, notice.channel_id))
        return chosen

    def _pick(self, channel_id: int, heads: list[NoticeRow]) -> NoticeRow | None:
        if len(heads) < 2:
            del self._contested[channel_id]
            return next(iter(heads), None)
        self._contested[channel_id] += 1
        heads.sort(key=lambda row: (row.due_at, row.id))
        return heads[0 if self._contested[channel_id] % OVERTAKE_EVERY else -1]


async def _oldest(tx: Transaction, lane: Lane, now: int) -> NoticeRow | None:
    waiting = select(notices).filter_by(**_Lane(*lane)._asdict()).where(notices.c.due_at.is_not(None))
    ripe = waiting.where(or_(notices.c.due_at <= now, _left_ahead(now)))
    return await tx.first(NoticeRow, ripe.order_by(notices.c.due_at, notices.c.id).limit(1))


def _left_ahead(now: int) -> ColumnElement[bool]:
    """By a clock that has been set back since."""
    return notices.c.due_at > now + LONGEST_MS
