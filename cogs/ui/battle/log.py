"""Events as short lines."""

from collections.abc import Iterable

from cogs.ui.battle.move_names import move_name
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import edge_mark, inert
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.traits.definitions import REF_PREFIX

STRIKES = (Kind.HIT, Kind.CRITICAL, Kind.MISS)
ROUTINE = frozenset({Kind.HIT, Kind.HURT, Kind.MISS, Kind.USE, Kind.BULLET})
_TRAIT, _FAINT = Kind.TRAIT, Kind.FAINT  # an enum's members are slow to look up
NOTABLE_FOR_MS = 3000
REF_TABLES = {
    **dict.fromkeys((Kind.STATUS, Kind.CURE, Kind.HURT), "status"),
    **dict.fromkeys((Kind.ACT, Kind.CALM), "act"),
    Kind.STAGE: "stat",
    Kind.ITEM: "item",
}
"""Where the catalogue names an event's `ref`. Any other is a move."""


def event_line(scene: Scene, event: Event, limit: int = 24) -> str:
    """Marked with the side it is about; for a strike, the side that struck."""
    if event.kind in STRIKES:
        return f"{SIDE_ICONS[1 - event.side]} {event_words(scene, event, limit)} {edge_mark(event.edge)}".rstrip()
    return f"{SIDE_ICONS[event.side]} {event_words(scene, event, limit)}"


def event_words(scene: Scene, event: Event, limit: int = 24, name: str = "") -> str:
    """`name` stands in for that of the creature which it happened to."""
    t, kind = scene.t, event.kind
    if kind in STRIKES:
        key = "event.immune" if not event.edge else f"event.{kind}"
        return t(key, move=cause(scene, event, limit), amount=t.whole(event.amount))
    amount = event.amount if kind is Kind.STAGE else t.whole(event.amount)
    name = name or scene.name(event.side, event.slot, limit)
    return t(f"event.{kind}", name=name, subject=cause(scene, event, limit), amount=amount)


def cause(scene: Scene, event: Event, limit: int = 24) -> str:
    """The move, status, trait or item that an event names, or else the creature that struck."""
    t, kind, ref = scene.t, event.kind, event.ref
    if not ref:
        return scene.name(1 - event.side, event.by, limit) if event.by >= 0 else ""
    if kind is Kind.TRAIT:
        return t(f"trait.{ref}.name")
    if (table := REF_TABLES.get(kind)) == "status":
        return status_word(t, ref)
    return t(f"{table}.{ref}") if table else inert(move_name(t, scene.record.setup, ref, kind), limit)


def status_word(t: Text, status: str) -> str:
    """Without its icon."""
    name = t(f"status.{status}")
    return name if name[0].isalpha() else name.partition(" ")[2]


def _comes_of(trait: Event, event: Event) -> bool:
    return trait.at == event.at and (event.kind is Kind.STATUS or event.ref.startswith(REF_PREFIX))


def notable(events: Iterable[Event], now: int, count: int) -> list[Event]:
    """At most `count` of the latest. Hits give way to anything rarer, and all to a knockout.

    A trait stands for what it did.
    """
    latest: list[Event] = []
    trait = None
    for each in events:
        if not (trait and _comes_of(trait, each)):
            latest.append(each)
            trait = each if each.kind is _TRAIT else None
    since = now - NOTABLE_FOR_MS
    ranks = [each.kind not in ROUTINE and (each.at >= since) + 2 * (each.kind is _FAINT) for each in latest]
    least_first = sorted(range(len(latest)), key=ranks.__getitem__)
    return [latest[at] for at in sorted(least_first[max(0, len(latest) - count) :])]
