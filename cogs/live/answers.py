"""What a press led to, and what has happened lately, each in one line."""

from collections.abc import Sequence

from cogs.live.panel import small
from cogs.ui.battle.log import event_line, notable
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import edge_mark, inert
from cogs.ui.widths import fitted
from engine.combat.events import Event, Kind
from engine.combat.kernel import Battle


def last_action(scene: Scene, battle: Battle) -> str:
    return next((each.action for each in reversed(battle.commands) if each.seat == scene.seat), "")


def about(scene: Scene, key: str, name: str, **values: object) -> str:
    """A sentence under `answer` in the catalogue, about something with a name."""
    return fitted(lambda limit: scene.t(f"answer.{key}", name=inert(name, limit), **values))


def result_line(scene: Scene, name: str, events: Sequence[Event]) -> str:
    """The chief thing that a move or a skill did."""
    t, first = scene.t, {each.kind: each for each in reversed(events)}
    if hits := [each for each in events if each.kind in (Kind.HIT, Kind.CRITICAL)]:
        if not hits[0].edge:
            return about(scene, "immune", name)
        targets, amount = len({each.slot for each in hits}), t.whole(sum(each.amount for each in hits))
        if targets > 1:
            return about(scene, "hit_many", name, targets=targets, amount=amount)
        marks = [edge_mark(hits[0].edge), "💥" * (Kind.CRITICAL in first)]
        if status := first.get(Kind.STATUS):
            marks.append(t(f"status.{status.ref}").split()[0])
        return about(
            scene,
            "felled" if Kind.FAINT in first or not hits[-1].hp else "hit",
            name,
            amount=amount,
            mark="".join(marks),
        )
    for kind in (Kind.HEAL, Kind.SHIELD, Kind.MISS, Kind.HURT):
        if event := first.get(kind):
            return about(scene, kind, name, amount=t.whole(event.amount))
    if event := first.get(Kind.STATUS):
        return about(scene, "caused", name, effect=t(f"status.{event.ref}"))
    if event := first.get(Kind.STAGE):
        return about(scene, "caused", name, effect=f"{t(f'stat_short.{event.ref}')} {event.amount:+}")
    return about(scene, "used", name)


def log_lines(scene: Scene, battle: Battle, count: int) -> list[str]:
    """Always `count` lines."""
    events = notable([each for each in battle.events if each.at or each.kind is Kind.TRAIT], battle.now, count)
    told = [_log_line(scene, each) for each in events]
    return told + [small("")] * (count - len(told))


def trait_log(scene: Scene, battle: Battle) -> list[str]:
    """One line, for a panel with no room for more: the latest trait to act, while the battle remembers it."""
    latest = next((each for each in reversed(battle.events) if each.kind is Kind.TRAIT), None)
    return [_log_line(scene, latest) if latest else small("")]


def _log_line(scene: Scene, event: Event) -> str:
    return fitted(lambda limit: small(event_line(scene, event, limit)))
