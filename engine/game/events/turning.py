"""Begins and ends events as their times come. A server has one alarm for them all."""

from dataclasses import replace

from engine.game.admin.audit import record_unasked, reload_server
from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Scope
from engine.game.core.outages import Outage
from engine.game.core.servers import Server
from engine.game.core.stored_events import Event, read_events
from engine.game.events.times import moment_of, week_after
from engine.storage.tables.events import events

EVENT_NEWS = "event"
EMPTY_WAIT_MS = 2 * 60_000
"""Before an event that changes nothing yet is announced: its admin is likely choosing the changes."""


def news_channel(server: Server, event: Event) -> int:
    """A server that has set nothing up hears of it where it was made."""
    in_play = event.channel_id if event.channel_id in server.channels else min(server.channels, default=0)
    return server.announce_channel_id or in_play or server.spawn_channel_id or event.channel_id


async def ring(scope: Scope, _: str) -> None:
    await turn(scope)
    await reload_server(scope)


async def make_up(scope: Scope, _: Outage) -> None:
    """Events keep to the calendar, and nobody plays by one that ended during the outage."""
    if scope.server.events:
        await ring(scope, "")


async def turn(scope: Scope) -> None:
    """Brings every event, its announcement and the alarm up to date with the time and the time zone."""
    due = []
    for stored in await read_events(scope.tx, scope.server.id):
        if not (event := await _turned(scope, stored)):
            continue
        if event != stored:
            await save(scope, event)
        due.append(event.ends_at if event.running else event.starts_at)
    if due:
        await set_alarm(scope, scope.alarms.events, "", min(due))
    else:
        await clear_alarm(scope, scope.alarms.events, "")


async def save(scope: Scope, event: Event) -> None:
    columns = {
        name: getattr(event, name) for name in ("name", "local_start", "starts_at", "hours", "weekly", "running")
    }
    await scope.tx.update(events, events.c.id == event.id, **columns, edition=event.edition + 1)


async def begin(scope: Scope, event: Event) -> Event:
    await record_unasked(scope, "unasked.event_began", name=event.name)
    await notices.post(scope, EVENT_NEWS, event.id, news_channel(scope.server, event), delay_ms=_wait(event))
    return replace(event, running=True)


async def finish(scope: Scope, event: Event, *, for_good: bool) -> Event | None:
    """Returns it as it is to come again, if it does."""
    await notices.close(scope, EVENT_NEWS, event.id, {"name": event.name})
    if for_good:
        await scope.tx.delete(events, events.c.id == event.id)
        return None
    while True:
        local = week_after(event.local_start)
        event = replace(event, running=False, local_start=local, starts_at=moment_of(scope.server.time_zone, local))
        if event.ends_at > scope.now:
            return event


async def _turned(scope: Scope, event: Event) -> Event | None:
    if not event.running:  # it follows a new time zone, unless its hour there has passed
        moved = moment_of(scope.server.time_zone, event.local_start)
        event = replace(event, starts_at=moved) if scope.now < moved else event
    if event.ends_at <= scope.now:
        await record_unasked(scope, f"unasked.event_{'ended' if event.running else 'missed'}", name=event.name)
        if not (again := await finish(scope, event, for_good=not event.weekly)):
            return None
        event = again
    if event.running:
        await notices.touch(scope, EVENT_NEWS, event.id, _wait(event))  # the rules beneath it may have changed
    elif event.starts_at <= scope.now:
        event = await begin(scope, event)
    return event


def _wait(event: Event) -> int:
    return 0 if event.values or event.doubled else EMPTY_WAIT_MS
