"""Events as short lines."""

from collections.abc import Iterable

from cogs.ui.battle.scene import SIDE_MARKS, Scene
from cogs.ui.markup import edge_mark, inert
from engine.combat.events import Event, Kind
from engine.combat.traits.definitions import REF_PREFIX

STRIKES = (Kind.HIT, Kind.CRITICAL, Kind.MISS)
ROUTINE = (Kind.HIT, Kind.HURT, Kind.MISS, Kind.USE, Kind.BULLET)
NOTABLE_FOR_MS = 3000
REF_TABLES = {
    **dict.fromkeys((Kind.STATUS, Kind.CURE, Kind.HURT), "status"),
    **dict.fromkeys((Kind.ACT, Kind.CALM), "act"),
    Kind.STAGE: "stat_short",
    Kind.ITEM: "item",
}
"""Where the catalogue names an event's `ref`. Any other is a move."""


def event_line(scene: Scene, event: Event, limit: int = 24) -> str:
    """Marked with the side it is about; for a strike, the side that struck."""
    t, kind, ref = scene.t, event.kind, event.ref
    if kind in STRIKES:
        key = "event.immune" if not event.edge else f"event.{kind}"
        move = inert(t.move(ref), limit) if ref else scene.name(1 - event.side, event.by, limit)
        line = t(key, move=move, amount=t.whole(event.amount), mark=edge_mark(event.edge))
        return f"{SIDE_MARKS[1 - event.side]} {line}"
    if kind is Kind.TRAIT:
        subject = t(f"trait.{ref}.name")
    else:
        subject = t(f"{REF_TABLES[kind]}.{ref}") if kind in REF_TABLES else inert(t.move(ref), limit)
    name = scene.name(event.side, event.slot, limit)
    amount = event.amount if kind is Kind.STAGE else t.whole(event.amount)
    return f"{SIDE_MARKS[event.side]} {t(f'event.{kind}', name=name, subject=subject, amount=amount)}"


def _comes_of(earlier: Event, event: Event) -> bool:
    at_once = earlier.kind is Kind.TRAIT and earlier.at == event.at
    return at_once and (event.kind is Kind.STATUS or event.ref.startswith(REF_PREFIX))


def notable(events: Iterable[Event], now: int, count: int) -> list[Event]:
    """At most `count` of the latest. Plain hits give way to anything rarer, and a trait stands for what it did."""
    latest: list[Event] = []
    for each in events:
        if not (latest and _comes_of(latest[-1], each)):
            latest.append(each)
    rare = [now - each.at <= NOTABLE_FOR_MS and each.kind not in ROUTINE for each in latest[:-1]] + [True]
    least_first = sorted(range(len(latest)), key=rare.__getitem__)
    return [latest[at] for at in sorted(least_first[max(0, len(latest) - count) :])]
