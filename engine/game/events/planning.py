"""What admins do to events: make, change, move, end and cancel them."""

import contextlib
from collections.abc import AsyncIterator, Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from engine.content.matching import spelling
from engine.content.rules.overrides import Overrides
from engine.game.admin import revisions
from engine.game.admin.audit import administering, record
from engine.game.admin.layers import Layer
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.stored_events import HOUR_MS, Event, pack_event
from engine.game.creatures.names import tidy_name
from engine.game.events import turning
from engine.game.events.layer import EventLayer, event_layer, layer_over
from engine.game.events.times import local_time
from engine.storage.tables.events import EventRow, events

MOST_EVENTS = 8
LONGEST_NAME = 40
MOST_HOURS, MOST_WEEKLY_HOURS = 30 * 24, 6 * 24


class Plan(NamedTuple):
    name: str
    hours: int
    starts_at: int | None = None
    """None: at once. For an event that runs, the start stays."""
    weekly: bool = False


async def create(
    game: Game,
    admin: Who,
    plan: Plan,
    channel_id: int,
    edit: Callable[[EventLayer], Overrides] = lambda _: {},
    doubled: Collection[str] = (),
) -> int:
    async with administering(game, admin.server_id) as scope:
        if len(scope.server.events) >= MOST_EVENTS:
            raise Refusal("event.too_many", limit=MOST_EVENTS)
        event = _planned(scope, Event(0, "", "", 0, 0, False, False, 0, channel_id, {}, ()), plan)
        blank = layer_over(scope.server, game.pack, event)
        asked = {**replace(event, doubled=tuple(doubled)).over(blank.server.rules), **edit(blank)}
        if not (overrides := blank.checked(asked)) and asked:
            raise Refusal("event.changes_nothing")
        columns = {name: getattr(event, name) for name in EventRow._fields[2:-1]}
        rules = pack_event({key: value for key, value in overrides.items() if key not in doubled}, doubled)
        row = await scope.tx.insert(EventRow, events, server_id=admin.server_id, **columns, rules=rules)
        await _record_plan(scope, admin, "create", event, told=blank.changes(overrides))
        await turning.turn(scope)
        return row.id


async def change(game: Game, admin: Who, event_id: int, edit: Callable[[Layer], Overrides], after: int | None) -> None:
    """For the rules editor: `after` is the layer's edition."""
    async with administering(game, admin.server_id) as scope:
        layer = event_layer(scope.server, game.pack, event_id)
        await _store(scope, admin, layer, edit(layer), after)


async def accept(game: Game, admin: Who, event_id: int, number: int, after: int) -> None:
    """A change that was previewed."""
    async with administering(game, admin.server_id) as scope:
        layer = event_layer(scope.server, game.pack, event_id)
        await _store(scope, admin, layer, (await revisions.proposed(scope, layer.key, number))[1], after)


async def _store(scope: Scope, admin: Who, layer: EventLayer, overrides: Overrides, after: int | None) -> None:
    """A doubled rule that is given a value of its own ceases to follow the server's."""
    if after not in (None, layer.edition):
        raise Refusal("event.moved_on")
    overrides = revisions.allowed(layer, overrides)
    event, changes = layer.event, layer.changes(overrides)
    doubled = [key for key in event.doubled if key not in changes]
    rules = pack_event({key: value for key, value in overrides.items() if key not in doubled}, doubled)
    await scope.tx.update(events, events.c.id == event.id, rules=rules, edition=event.edition + 1)
    await record(scope, admin, "event.change", name=event.name, told=changes)
    await turning.turn(scope)


async def replan(game: Game, admin: Who, event_id: int, after: int, plan: Plan) -> None:
    async with _changing(game, admin, event_id, after) as (scope, layer):
        if (event := _planned(scope, layer.event, plan)) != layer.event:
            layer.with_event(event).require_no_clash(layer.overrides)
            await turning.save(scope, event)
            await _record_plan(scope, admin, "plan", event)


def hours_to_its_end(event: Event, now: int) -> int | None:
    """Rounded up. None if it cannot last so long, or is weekly, where every week has the same hours."""
    hours = -((now - event.ends_at) // HOUR_MS)
    return None if event.weekly or hours > MOST_HOURS else hours


async def begin_early(game: Game, admin: Who, event_id: int, after: int, *, keep_end: bool = False) -> None:
    """Of a weekly one, only the next time moves."""
    async with _changing(game, admin, event_id, after) as (scope, layer):
        if (event := layer.event).running:
            raise Refusal("event.moved_on")
        if not (hours := hours_to_its_end(event, scope.now) if keep_end else event.hours):
            raise Refusal("event.bad_hours", limit=MOST_HOURS, weekly=MOST_WEEKLY_HOURS)
        starts_at = event.ends_at - hours * HOUR_MS if keep_end else scope.now  # its hours are whole
        local = event.local_start if event.weekly else local_time(scope.server.time_zone, starts_at)
        event = replace(event, starts_at=starts_at, local_start=local, hours=hours)
        layer.with_event(event).require_no_clash(layer.overrides)
        await _record_plan(scope, admin, "plan", replace(event, weekly=False))
        await turning.save(scope, await turning.begin(scope, event))


async def end(game: Game, admin: Who, event_id: int, after: int, *, for_good: bool) -> Event:
    """A weekly one comes again, unless `for_good`. Returns it as it was."""
    async with _changing(game, admin, event_id, after) as (scope, layer):
        event = layer.event
        if again := await turning.finish(scope, event, for_good=for_good or not event.weekly):
            await turning.save(scope, again)
        ended = event.running and not (for_good and event.weekly)
        await record(scope, admin, "event.end" if ended else "event.cancel", name=event.name)
        return event


@contextlib.asynccontextmanager
async def _changing(game: Game, admin: Who, event_id: int, after: int) -> AsyncIterator[tuple[Scope, EventLayer]]:
    """`after` is the event's edition that the admin was looking at."""
    async with administering(game, admin.server_id) as scope:
        if (layer := event_layer(scope.server, game.pack, event_id)).event.edition != after:
            raise Refusal("event.moved_on")
        yield scope, layer
        await turning.turn(scope)


def _planned(scope: Scope, event: Event, plan: Plan) -> Event:
    if not (name := tidy_name(plan.name, LONGEST_NAME)):
        raise Refusal("name_blank")
    if spelling(name) in (spelling(each.name) for each in scope.server.events if each.id != event.id):
        raise Refusal("event.name_taken", name=name)
    if not 1 <= plan.hours <= (MOST_WEEKLY_HOURS if plan.weekly else MOST_HOURS):
        raise Refusal("event.bad_hours", limit=MOST_HOURS, weekly=MOST_WEEKLY_HOURS)
    event = replace(event, name=name, hours=plan.hours, weekly=plan.weekly)
    if not event.running and (starts_at := plan.starts_at or scope.now) != event.starts_at:
        event = replace(event, starts_at=starts_at, local_start=local_time(scope.server.time_zone, starts_at))
    if event.ends_at <= scope.now:
        raise Refusal("event.already_over")
    return event


async def _record_plan(scope: Scope, admin: Who, action: str, event: Event, **more: object) -> None:
    times = {"starts_at": event.starts_at, "hours": event.hours, "weekly": event.weekly}
    await record(scope, admin, f"event.{action}", name=event.name, **times, **more)
