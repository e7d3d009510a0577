"""What challenges and trades share: a deadline, a public message, and the ways they close unanswered.

An offer that closes leaves a `Closed` in the database, in the same transaction, until its message says so.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Table, and_, exists, or_, select, union

from engine.game.core.context import Game, Scope
from engine.storage.tables import bans, challenges, closures, players, trades
from engine.storage.transaction import Transaction

Kind = Literal["challenge", "trade"]
Reason = Literal["expired", "replaced", "crossed", "gone", "changed"]

LONGEST_MS = 2 * 3_600_000
"""Longer than any offer or retry lasts: a time further off was set by a clock that ran ahead."""
FIRST_RETRY_MS = 10_000
MAX_TRIES = 9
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


class Closed(NamedTuple):
    """A message that still shows an offer which is over. It names no member, so it may outlive an account."""

    server_id: int
    kind: Kind
    posting: Posting
    reason: Reason
    tries: int = 0
    due_at: int = 0


class _Closure(NamedTuple):
    server_id: int
    kind: Kind
    offer_id: int
    message_id: int
    channel_id: int | None
    language: str
    reason: Reason
    tries: int
    due_at: int


def is_ahead(deadline: int, now: int) -> bool:
    return now < deadline <= now + LONGEST_MS


def expired(kind: Kind, now: int) -> ColumnElement[bool]:
    return ~_STORES[kind].table.c.expires_at.between(now + 1, now + LONGEST_MS)


async def posted(game: Game, server_id: int, kind: Kind, posting: Posting) -> None:
    """An offer has one message: any earlier one is closed."""
    table = _STORES[kind].table
    async with game.scope(server_id, write=True) as scope:
        this = table.c.id == posting.id
        if earlier := await scope.tx.first(Posting, select(*table.c[Posting._fields]).where(this)):
            if earlier.message_id:
                await _keep(scope.tx, Closed(server_id=server_id, kind=kind, posting=earlier, reason="replaced"))
            await scope.tx.update(table, this, **posting._asdict())
        elif meanwhile := await _read(scope.tx, *_of_offer(server_id, kind, posting.id)):
            await _keep(scope.tx, Closed(server_id=server_id, kind=kind, posting=posting, reason=meanwhile[0].reason))


async def close(scope: Scope, kind: Kind, reason: Reason, *where: ColumnElement[bool]) -> None:
    """For every ending but a press on the offer's own message, whose answer redraws it."""
    table, _, unfinished = _STORES[kind]
    removal = table.delete().where(*unfinished, *where).returning(*table.c[Posting._fields])
    for posting in await scope.tx.all(Posting, removal):
        due_at = 0 if posting.message_id else scope.now + POSTING_MS
        await _keep(
            scope.tx, Closed(server_id=scope.server.id, kind=kind, posting=posting, reason=reason, due_at=due_at)
        )


async def close_all_of(scope: Scope, player_id: int) -> None:
    for kind, store in _STORES.items():
        await close(scope, kind, "gone", or_(*(party == player_id for party in store.parties)))


async def close_lapsed(game: Game, ours: Callable[[int], bool], limit: int) -> None:
    """Close what has run out of time or has a banned party, on at most `limit` servers."""
    now = game.clock.now()
    lapsed = (
        select(players.c.server_id)
        .join_from(store.table, players, players.c.id == store.parties[0])
        .where(*store.unfinished, or_(expired(kind, now), _has_banned_party(store)))
        for kind, store in _STORES.items()
    )
    async with game.database.read() as tx:
        server_ids = await tx.column(union(*lapsed))
    for server_id in list(filter(ours, server_ids))[:limit]:
        async with game.scope(server_id, write=True) as scope:
            for kind, store in _STORES.items():
                here = exists().where(players.c.id == store.parties[0], players.c.server_id == server_id)
                await close(scope, kind, "expired", here, expired(kind, scope.now))
                await close(scope, kind, "gone", here, _has_banned_party(store))


async def untold(game: Game, ours: Callable[[int], bool], limit: int) -> list[Closed]:
    async with game.database.read() as tx:
        waiting = await _read(tx)
    now = game.clock.now()
    due = [each for each in waiting if ours(each.server_id) and not is_ahead(each.due_at, now)]
    return sorted(due, key=lambda each: each.tries)[:limit]


async def tried(game: Game, closed: Closed, *, again: bool) -> None:
    """Forget a message, or with `again` come back to it, twice as late each time."""
    offer = _of_offer(closed.server_id, closed.kind, closed.posting.id)
    this = (*offer, closures.c.message_id == (closed.posting.message_id or 0))
    async with game.database.write(closed.server_id) as tx:
        if again and closed.tries + 1 < MAX_TRIES:
            due_at = game.clock.now() + (FIRST_RETRY_MS << closed.tries)
            await tx.update(closures, *this, tries=closed.tries + 1, due_at=due_at)
        else:
            await tx.delete(closures, *this)


def _has_banned_party(store: _Store) -> ColumnElement[bool]:
    member = players.alias()
    banned = and_(bans.c.server_id == member.c.server_id, bans.c.user_id == member.c.user_id)
    return exists().where(member.c.id.in_(store.parties), banned).correlate(store.table)


def _of_offer(server_id: int, kind: Kind, offer_id: int) -> tuple[ColumnElement[bool], ...]:
    return closures.c.server_id == server_id, closures.c.kind == kind, closures.c.offer_id == offer_id


async def _keep(tx: Transaction, closed: Closed) -> None:
    server_id, kind, (offer_id, channel_id, message_id, language), reason, tries, due_at = closed
    row = _Closure(server_id, kind, offer_id, message_id or 0, channel_id, language, reason, tries, due_at)
    await tx.put(closures, **row._asdict())


async def _read(tx: Transaction, *where: ColumnElement[bool]) -> list[Closed]:
    found = []
    for row in await tx.all(_Closure, select(closures).where(*where)):
        posting = Posting(row.offer_id, row.channel_id, row.message_id or None, row.language)
        found.append(Closed(row.server_id, row.kind, posting, row.reason, row.tries, row.due_at))
    return found
