"""Daily totals of a server's play, added to by the transaction in which it happens.

A server's writers run one after another, so none waits for these rows.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime
from enum import IntFlag
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select

from engine.game.core.carryovers import Carryover, carried, carry
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.storage.tables.activity import activity_marks, activity_totals
from engine.storage.tables.servers import servers
from engine.storage.transaction import Transaction

SHOWN_WEEKS = 8
KEPT_DAYS = 371
DAY_ZERO = date(1970, 1, 1)

ACTIVE, RETURNING = "active", "returning"
"""A player is added to these on the first day of each week on which they play."""
CAPTURES = "captures"
DUELS, MADE, SPENT = "duels", "made", "spent"
"""Followed by a colon, and a format's key or the ledger's reason."""
NEWCOMERS = "newcomers"
"""Followed by a colon and `Steps`: how many of those who started that day have taken just those."""
REBUILT = "rebuilt"
"""Marks the last day that a migration counted from older records."""

TRANSFERS = ("trade", "market_buy", "market_sale")
"""The ledger's reasons for coins that only change hands."""
REVERSAL = "reversal"
"""Its entries cancel out, but for a fee that is handed back. So they are added to `MADE` with their signs."""
TAKEN = "taken"
"""The ledger's reason for coins that an admin took."""
OWN_DOING = ("daily", "quest", "shop", "cosmetic", "release", "floor", "delve", "market_buy", "trade")
"""Those that show that the member was there. Prizes, sales and gifts also reach the absent."""

_MARK = select(activity_marks).filter_by(player_id=bindparam("player"))


class Steps(IntFlag):
    """Stored: never renumber one."""

    STARTED = 0
    CAUGHT = 1
    DUELLED = 2
    CAME_BACK = 4


class Mark(NamedTuple):
    first_day: int
    last_day: int
    steps: int


def local_day(scope: Scope) -> int:
    return (datetime.fromtimestamp(scope.now // 1000, ZoneInfo(scope.server.time_zone)).date() - DAY_ZERO).days


def monday_of(day: int) -> int:
    return day - (day + DAY_ZERO.weekday()) % 7


async def count_start(scope: PlayerScope) -> None:
    """Whoever deleted an account lately goes on from where it was."""
    today = local_day(scope)
    mark = Mark(*[await carried(scope, f"activity:{name}") for name in Mark._fields])
    if not mark.first_day:
        mark = Mark(today, today, 0)
        await add(scope, {(today, ACTIVE): 1, (today, f"{NEWCOMERS}:0"): 1})
    await scope.tx.put(activity_marks, player_id=scope.player.id, **mark._asdict())
    await count_player(scope, scope.player.id)


async def count_player(scope: Scope, player_id: int, step: Steps = Steps.STARTED) -> None:
    """They are playing. It writes only for their first play of the day, or a step that they had not taken."""
    today = local_day(scope)
    was = await scope.tx.first(Mark, _MARK, player=player_id) or Mark(0, 0, 0)
    if today > was.first_day:
        step |= Steps.CAME_BACK
    # A change of time zone can take the date back by a day or two. Any more was a clock that ran ahead.
    last_day = was.last_day if today <= was.last_day <= today + 2 else today
    mark = Mark(was.first_day, last_day, was.steps | int(step))
    if mark == was:
        return
    changes = Counter[tuple[int, str]]()
    if monday_of(today) > was.last_day:
        changes.update([(today, ACTIVE), (today, RETURNING)])
    if mark.steps != was.steps and was.first_day > today - 7 * SHOWN_WEEKS:
        changes[was.first_day, f"{NEWCOMERS}:{was.steps}"] -= 1
        changes[was.first_day, f"{NEWCOMERS}:{mark.steps}"] += 1
    await scope.tx.put(activity_marks, player_id=player_id, **mark._asdict())
    await add(scope, changes)


async def count_capture(scope: PlayerScope) -> None:
    await add(scope, {(local_day(scope), CAPTURES): 1})
    await count_player(scope, scope.player.id, Steps.CAUGHT)


async def count_duel(scope: Scope, format_key: str) -> None:
    await add(scope, {(local_day(scope), f"{DUELS}:{format_key}"): 1})


async def count_coins(scope: PlayerScope, amount: int, reason: str) -> None:
    if reason == REVERSAL:
        await add(scope, {(local_day(scope), f"{MADE}:{reason}"): amount})
    elif amount and reason not in TRANSFERS:
        await add(scope, {(local_day(scope), f"{MADE if amount > 0 else SPENT}:{reason}"): abs(amount)})
    if reason in OWN_DOING:
        await count_player(scope, scope.player.id)


async def add(scope: Scope, amounts: Mapping[tuple[int, str], int]) -> None:
    """By day and key."""
    rows = [{"server_id": scope.server.id, "day": day, "key": key, "amount": n} for (day, key), n in amounts.items()]
    await scope.tx.add_up(activity_totals, "amount", rows)


async def carry_mark(scope: PlayerScope) -> None:
    """For as long as the screen can show the account that is being deleted."""
    for name, value in (await exported(scope)).items():
        await carry(scope, Carryover(f"activity:{name}", value, scope.now + 7 * SHOWN_WEEKS * DAY_MS))


async def exported(scope: PlayerScope) -> dict[str, int]:
    mark = await scope.tx.first(Mark, _MARK, player=scope.player.id)
    return mark._asdict() if mark else {}


async def forget_old(tx: Transaction, now: int) -> None:
    by_key = activity_totals.c.server_id.in_(select(servers.c.id))  # or every server's whole year is read
    await tx.delete(activity_totals, by_key, activity_totals.c.day < now // DAY_MS - KEPT_DAYS)
