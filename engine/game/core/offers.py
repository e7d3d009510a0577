"""What challenges and trades share: a deadline, a public message, and the ways they close unanswered.

An offer's kind is also that of its alarm, and of the notice that tells its message why it closed.
"""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Table, or_, select

from engine.game.core import notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Scope
from engine.storage.tables.duels import challenges
from engine.storage.tables.trades import trades

Kind = Literal["challenge", "trade"]
Reason = Literal["expired", "replaced", "crossed", "gone", "changed", "corrected"]

LONGEST_MS = 2 * 3_600_000
"""Longer than any offer lasts: a time further off was set by a clock that ran ahead."""
POSTING_MS = 60_000
"""How long to wait for the message of an offer that closed while it was being posted."""


class _Store(NamedTuple):
    table: Table
    parties: tuple[ColumnElement[int], ColumnElement[int]]
    unfinished: tuple[ColumnElement[bool], ...] = ()


_STORES: dict[Kind, _Store] = {
    "challenge": _Store(challenges, (challenges.c.challenger_id, challenges.c.opponent_id)),
    "trade": _Store(trades, (trades.c.first_id, trades.c.second_id), (trades.c.done_at.is_(None),)),
}


class Posting(NamedTuple):
    """An offer's public message."""

    id: int
    channel_id: int | None
    message_id: int | None
    language: str


def is_ahead(deadline: int, now: int) -> bool:
    return now < deadline <= now + LONGEST_MS


def expired(kind: Kind, now: int) -> ColumnElement[bool]:
    return ~_STORES[kind].table.c.expires_at.between(now + 1, now + LONGEST_MS)


async def expire(kind: Kind, scope: Scope, offer_id: str) -> None:
    """An offer's alarm. It is set again if the deadline has moved."""
    table, _, unfinished = _STORES[kind]
    this = table.c.id == int(offer_id)
    await close(scope, kind, "expired", this, expired(kind, scope.now))
    if deadline := await scope.tx.value(select(table.c.expires_at).where(this, *unfinished)):
        await set_alarm(scope, kind, offer_id, deadline)


async def posted(game: Game, server_id: int, kind: Kind, posting: Posting) -> None:
    """An offer has one message: any earlier one is closed."""
    table = _STORES[kind].table
    async with game.scope(server_id, write=True) as scope:
        this = table.c.id == posting.id
        if earlier := await scope.tx.first(Posting, select(*table.c[Posting._fields]).where(this)):
            if earlier.message_id:
                await _tell(scope, kind, earlier, "replaced")
            await scope.tx.update(table, this, **posting._asdict())
        elif meanwhile := await notices.find(scope, kind, posting.id):
            await _tell(scope, kind, posting, notices.data_of(meanwhile)["reason"])


async def close(scope: Scope, kind: Kind, reason: Reason, *where: ColumnElement[bool]) -> None:
    """For every ending but a press on the offer's own message, whose answer redraws it."""
    table, _, unfinished = _STORES[kind]
    removal = table.delete().where(*unfinished, *where).returning(*table.c[Posting._fields])
    for posting in await scope.tx.all(Posting, removal):
        await _tell(scope, kind, posting, reason)


async def close_all_of(scope: Scope, player_id: int) -> None:
    for kind, store in _STORES.items():
        await close(scope, kind, "gone", or_(*(party == player_id for party in store.parties)))


async def remove_banned(scope: Scope, user_id: str) -> None:
    if int(user_id) in scope.server.banned and (player := await scope.find_player(int(user_id))):
        await close_all_of(scope, player.id)


async def _tell(scope: Scope, kind: Kind, posting: Posting, reason: Reason) -> None:
    await notices.post(
        scope,
        kind,
        posting.id,
        posting.channel_id or 0,
        data={"reason": reason},
        language=posting.language,
        delay_ms=0 if posting.message_id else POSTING_MS,
        final=True,
        message_id=posting.message_id,
    )
