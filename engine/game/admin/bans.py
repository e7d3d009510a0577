"""A ban's reason and length, and what follows when one begins or ends."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from engine.game.admin.audit import record, reload_server
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import DAY_MS, Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.duels import queue
from engine.game.market import listings
from engine.game.seasons import champion_role
from engine.storage.tables.servers import BAN_REASON, AuditRow, audit, bans
from engine.storage.tables.servers import Ban as Ban

MOST_DAYS = 365
LONGEST_REASON = 200
NO_REASON = "—"
_BEGINS, _ENDS = ("ban", "timed_ban"), ("unban", "unasked.ban_ended")


class PastBan(NamedTuple):
    began: int
    ended: int
    lifted: bool
    """By an admin. Otherwise it ran out."""
    reason: str


async def read(game: Game, member: Who) -> Ban | None:
    async with game.scope(member.server_id) as scope:
        return await ban_of(scope, member.user_id)


async def ban_of(scope: Scope, user_id: int) -> Ban | None:
    return await scope.tx.first(Ban, select(bans).where(*_theirs(scope, user_id)))


async def past_bans(scope: Scope, user_id: int) -> list[PastBan]:
    """Newest first, each with the last reason given. The audit log is their only record."""
    theirs = select(audit).filter_by(server_id=scope.server.id, target_id=user_id).order_by(audit.c.id)
    found: list[PastBan] = []
    began, reason = 0, ""
    for row in await scope.tx.all(AuditRow, theirs.where(audit.c.action.in_((*_BEGINS, BAN_REASON, *_ENDS)))):
        if row.action in _BEGINS:
            began = began or row.at  # a change of length is logged as a ban too
        elif row.action == BAN_REASON:
            reason = "" if row.detail["reason"] == NO_REASON else row.detail["reason"]
        else:
            if began:
                found.append(PastBan(began, row.at, row.action == "unban", reason))
            began, reason = 0, ""
    return found[::-1]


def days_left(ban: Ban, now: int) -> int:
    """Rounded up; 0 for a ban with no end."""
    return max(1, -((now - ban.until) // DAY_MS)) if ban.until else 0


async def impose(scope: Scope, admin: Who, member: Who, days: int | None, reason: str | None) -> None:
    """`days` count from now, and 0 is for no end. None keeps that part of a ban that they already have."""
    if days is not None and not 0 <= days <= MOST_DAYS:
        raise Refusal("ban_days", query=str(days), highest=MOST_DAYS)
    if reason and len(reason) > LONGEST_REASON:
        raise Refusal("text_too_long", limit=LONGEST_REASON)
    old = await ban_of(scope, member.user_id)
    kept = old or Ban(None, "")
    until = kept.until if days is None else scope.now + days * DAY_MS if days else None
    ban = Ban(until, kept.reason if reason is None else " ".join(reason.split()))
    if ban == old:
        raise Refusal("already_banned", name=member.name)
    await scope.tx.put(bans, server_id=scope.server.id, user_id=member.user_id, **ban._asdict())
    await _watch(scope, member.user_id, until)
    if not old:
        await _follow(scope, member.user_id)
    elif until != old.until:  # it may now outlast a league
        await set_alarm(scope, scope.alarms.banned, member.user_id, scope.now)
    if not old or until != old.until:
        length = {"count": days} if days else {}
        await record(scope, admin, "timed_ban" if days else "ban", member, **length)
    if ban.reason != kept.reason:
        await record(scope, admin, BAN_REASON, member, reason=ban.reason or NO_REASON)


async def lift(scope: Scope, admin: Who, member: Who) -> None:
    if not await _remove(scope, member.user_id):
        raise Refusal("not_banned", name=member.name)
    await record(scope, admin, "unban", member)


async def end_when_due(scope: Scope, subject: str) -> None:
    user_id = int(subject)
    if not (ban := await ban_of(scope, user_id)) or not ban.until:
        return
    if ban.until > scope.now:
        await _watch(scope, user_id, ban.until)
        return
    await _remove(scope, user_id)
    player = await scope.find_player(user_id)
    entry = {"server_id": scope.server.id, "at": scope.now, "action": "unasked.ban_ended", "detail": {}}
    people = {"actor_name": "", "target_id": user_id, "target_name": player.name if player else ""}
    await scope.tx.insert_all(audit, [entry | people])
    await reload_server(scope)


async def _remove(scope: Scope, user_id: int) -> bool:
    if not await scope.tx.delete(bans, *_theirs(scope, user_id)):
        return False
    await _watch(scope, user_id, None)
    await _follow(scope, user_id)
    return True


async def _watch(scope: Scope, user_id: int, until: int | None) -> None:
    if until:
        await set_alarm(scope, scope.alarms.ban_end, user_id, until)
    else:
        await clear_alarm(scope, scope.alarms.ban_end, user_id)


async def _follow(scope: Scope, user_id: int) -> None:
    await set_alarm(scope, scope.alarms.banned, user_id, scope.now)
    await queue.withdraw(scope, "removed", user_id=user_id)
    await listings.withdraw_all(scope, user_id)
    await champion_role.member_changed(scope, user_id)


def _theirs(scope: Scope, user_id: int) -> tuple[ColumnElement[bool], ...]:
    return bans.c.server_id == scope.server.id, bans.c.user_id == user_id
