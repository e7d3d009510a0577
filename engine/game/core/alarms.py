"""Timers kept in the database. `alarm_loop` rings them, and `scope.alarms` has their kinds."""

from collections.abc import Awaitable, Callable
from typing import Self

from engine.game.core.context import Scope
from engine.storage.tables.timers import alarms

Handler = Callable[[Scope, str], Awaitable[None]]


class Alarm(str):
    """A kind of alarm: its stored name, and what it calls with its subject."""

    handler: Handler

    def __new__(cls, name: str, handler: Handler) -> Self:
        alarm = super().__new__(cls, name)
        alarm.handler = handler
        return alarm


async def set_alarm(scope: Scope, kind: str, subject: int | str, due_at: int) -> None:
    """Takes the place of the subject's earlier one. It may ring early, so its handler goes by what is stored."""
    key = {"server_id": scope.server.id, "kind": kind, "subject": str(subject)}
    await scope.tx.put(alarms, **key, due_at=due_at, set_at=scope.now)
    scope.tx.on_commit.append(lambda: scope.game.next_alarm.bring_forward(due_at))


async def clear_alarm(scope: Scope, kind: str, subject: int | str) -> None:
    named = (alarms.c.kind == kind, alarms.c.subject == str(subject))
    await scope.tx.delete(alarms, alarms.c.server_id == scope.server.id, *named)
