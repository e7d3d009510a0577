"""An event as the rules editor sees it: one more layer over the server's rules."""

import contextlib
import re
from dataclasses import dataclass, field, replace

from engine.content.pack.model import Pack
from engine.content.rules.keys import PARAMETERS, RuleError, flatten
from engine.content.rules.model import Rules
from engine.content.rules.overrides import Changes, Overrides, laid_over
from engine.game.admin.layers import Layer, layer_of, refusing_bad_rules
from engine.game.core.context import DAY_MS
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.core.stored_events import HOUR_MS, Event, soundly_over

MOST_CHANGES = 10
_KEY = re.compile(r"event/(\d{1,18})")
_WEEK_MS = 7 * DAY_MS


@dataclass(frozen=True, slots=True)
class EventLayer(Layer):
    event: Event = field(kw_only=True)

    @property
    def key(self) -> str:
        return event_key(self.event.id)

    @property
    def rules(self) -> Rules:
        return self.rules_with(self.overrides)

    @property
    def overrides(self) -> Overrides:
        return self.event.over(self.server.rules)

    @property
    def unread(self) -> tuple[str, ...]:
        return ()

    @property
    def edition(self) -> int:
        return self.server.revision + self.event.edition

    @property
    def rivals(self) -> list[Event]:
        """The other events that run, or will, at some time when this one does."""
        return [each for each in self.events if each.id != self.event.id and _overlap(each, self.event)]

    def checked(self, new: Overrides) -> Overrides:
        old, beneath = self.overrides, self.beneath
        new = {k: v for k, v in new.items() if v == old.get(k) or v != (() if PARAMETERS[k].is_list else beneath[k])}
        if len(new) > MOST_CHANGES:
            raise Refusal("event.too_many_changes", limit=MOST_CHANGES)
        if any(value != old.get(key) for key, value in new.items()):  # dropping a change is always possible
            with refusing_bad_rules():
                soundly_over(self.server.rules, new, self.pack)
            self.require_entrants(flatten(self.rules_with(new)))
            self.require_no_clash(new)
        return new

    def require_no_clash(self, overrides: Overrides) -> None:
        rules = self.rules_with(overrides)
        for rival in self.rivals:
            theirs = rival.over(self.server.rules)
            if _is_sound(self.server.rules, theirs, self.pack) and not _is_sound(rules, theirs, self.pack):
                raise Refusal("event.clash", name=rival.name)

    def rules_with(self, new: Overrides) -> Rules:
        return laid_over(self.server.rules, new)

    def changes(self, new: Overrides) -> Changes:
        """A value that has come to equal the server's can still be dropped."""
        old, before, after = self.overrides, self.values, flatten(self.rules_with(new))
        return {key: (before[key], after[key]) for key in PARAMETERS if old.get(key) != new.get(key)}

    def with_event(self, event: Event) -> "EventLayer":
        return replace(self, event=event)


def event_key(event_id: int) -> str:
    """What stands for it in the editor's buttons, in the place of a format's key."""
    return f"event/{event_id}"


def is_event_key(key: str) -> bool:
    return bool(_KEY.fullmatch(key))


def layer_over(server: Server, pack: Pack, event: Event) -> EventLayer:
    return EventLayer(server.standing, pack, events=server.events, event=event)


def event_layer(server: Server, pack: Pack, event_id: int) -> EventLayer:
    if not (event := next((each for each in server.events if each.id == event_id), None)):
        raise Refusal("event.gone")
    return layer_over(server, pack, event)


def any_layer(server: Server, pack: Pack, key: str) -> Layer:
    """An event's, a format's or the server's, by what a button holds."""
    found = _KEY.fullmatch(key)
    return event_layer(server, pack, int(found[1])) if found else layer_of(server, pack, key)


def _is_sound(rules: Rules, overrides: Overrides, pack: Pack) -> bool:
    with contextlib.suppress(RuleError):
        return bool(soundly_over(rules, overrides, pack))
    return False


def _overlap(one: Event, other: Event) -> bool:
    first, second = sorted((one, other), key=lambda each: each.starts_at)
    gap = second.starts_at - first.starts_at
    if not first.weekly:
        return gap < first.hours * HOUR_MS
    return gap % _WEEK_MS < first.hours * HOUR_MS or gap % _WEEK_MS + second.hours * HOUR_MS > _WEEK_MS
