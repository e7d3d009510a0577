"""A server's events, and the rules that result while some of them run."""

import contextlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from sqlalchemy import select

from engine.content.pack.model import Pack
from engine.content.rules.keys import PARAMETERS, RuleError, flatten, present_key, with_values
from engine.content.rules.model import Rules
from engine.content.rules.overrides import Overrides, laid_over
from engine.content.rules.stored import pack_changes, unpack_changes
from engine.storage.tables.events import EventRow, events
from engine.storage.transaction import Transaction
from engine.versioning import Json

HOUR_MS = 3_600_000


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    name: str
    local_start: str
    starts_at: int
    hours: int
    weekly: bool
    running: bool
    edition: int
    channel_id: int
    values: Overrides
    """A list adds to the server's, as a format's does."""
    doubled: tuple[str, ...]
    """Keys that it makes twice the server's value, whatever that comes to be."""
    in_force: tuple[str, ...] = ()
    """While it runs: its keys, less those that clash with the other rules or that a later event sets."""

    @property
    def ends_at(self) -> int:
        return self.starts_at + self.hours * HOUR_MS

    def over(self, rules: Rules) -> Overrides:
        """All that it sets, where these are the server's rules."""
        now = flatten(rules) if self.doubled else {}
        return {**{key: min(2 * now[key], PARAMETERS[key].high) for key in self.doubled}, **self.values}


def pack_event(values: Overrides, doubled: Collection[str] = ()) -> Json:
    """Stored as a revision is, and so with its version."""
    return pack_changes(values) | {"doubled": list(doubled)}


async def read_events(tx: Transaction, server_id: int) -> tuple[Event, ...]:
    """By their start, which is the order in which they are laid."""
    here = select(events).filter_by(server_id=server_id).order_by(events.c.starts_at, events.c.id)
    return tuple(map(_event, await tx.all(EventRow, here)))


def _event(row: EventRow) -> Event:
    doubled = tuple(key for key in map(present_key, row.rules.get("doubled", ())) if key in PARAMETERS)
    columns = {name: value for name, value in row._asdict().items() if name not in ("server_id", "rules")}
    return Event(**columns, values=unpack_changes(json.dumps(row.rules))[0], doubled=doubled)


def soundly_over(rules: Rules, overrides: Overrides, pack: Pack) -> Rules:
    """Or a RuleError, if they do not go together."""
    values = flatten(laid_over(rules, overrides))
    return with_values(rules, {key: values[key] for key in overrides}, pack)


def lay(standing: Rules, found: Iterable[Event], pack: Pack) -> tuple[Rules, tuple[Event, ...]]:
    """The rules in force, and the events with their share of them.

    Never fails: the rules can change under an event, so a value that no longer goes with them gives way.
    """
    rules, laid = standing, list[Event]()
    for event in found:
        rules, keys = _what_fits(rules, event.over(standing), pack) if event.running else (rules, ())
        taken = {key for key in keys if not PARAMETERS[key].is_list}
        laid = [replace(each, in_force=tuple(key for key in each.in_force if key not in taken)) for each in laid]
        laid.append(replace(event, in_force=keys))
    return rules, tuple(laid)


def _what_fits(rules: Rules, overrides: Mapping[str, object], pack: Pack) -> tuple[Rules, tuple[str, ...]]:
    with contextlib.suppress(RuleError):
        return soundly_over(rules, overrides, pack), tuple(overrides)
    fitting = []
    for key, value in overrides.items():
        with contextlib.suppress(RuleError):
            rules = soundly_over(rules, {key: value}, pack)
            fitting.append(key)
    return rules, tuple(fitting)
