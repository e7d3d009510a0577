"""What a press led to, and what has happened lately, each in one line."""

from collections.abc import Sequence
from operator import attrgetter

from cogs.live.panel import small
from cogs.ui.battle.log import STRIKES, cause, event_words, notable, status_word
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import inert
from cogs.ui.widths import LINE, best_fit, fitted, width
from engine.combat.events import Event, Kind
from engine.combat.kernel import Battle

_KIND = attrgetter("kind")


def last_action(scene: Scene, battle: Battle) -> str:
    return battle.commands[at].action if (at := battle.commands.last_by(scene.seat)) >= 0 else ""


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
        if Kind.FAINT in first or not hits[-1].hp:
            return about(scene, "felled", name, amount=amount)
        return about(scene, "critical" if Kind.CRITICAL in first else "hit", name, amount=amount)
    for kind in (Kind.HEAL, Kind.SHIELD, Kind.MISS, Kind.HURT):
        if event := first.get(kind):
            return about(scene, kind, name, amount=t.whole(event.amount))
    if event := first.get(Kind.STATUS):
        return about(scene, "caused", name, effect=status_word(t, event.ref))
    if event := first.get(Kind.STAGE):
        return about(scene, "caused", name, effect=f"{t(f'stat.{event.ref}')} {event.amount:+}")
    return about(scene, "used", name)


def log_lines(scene: Scene, battle: Battle, count: int, answered: str = "") -> list[str]:
    """Always `count` lines. The viewer's strikes with the `answered` move are left to the line that tells of it."""
    events: Sequence[Event] = battle.events
    if answered:
        events = [each for each in events if each.ref != answered or each.kind not in STRIKES or each.side != scene.foe]
    if events and not events[0].at:
        events = [each for each in events if each.at or each.kind is Kind.TRAIT]
    told = [_log_line(scene, battle, each) for each in notable(events, battle.now, count)]
    return told + [small("")] * (count - len(told))


def trait_log(scene: Scene, battle: Battle) -> list[str]:
    """One line, for a panel with no room for more: the latest trait to act, while the battle remembers it."""
    latest = next((each for each in reversed(battle.events) if each.kind is Kind.TRAIT), None)
    return [_log_line(scene, battle, latest) if latest else small("")]


def knockout_line(scene: Scene, battle: Battle) -> str:
    """The latest knockout and what dealt it, while the battle remembers it."""
    if Kind.FAINT not in map(_KIND, battle.events):
        return ""
    return _knockout(scene, battle, next(each for each in reversed(battle.events) if each.kind is Kind.FAINT))


def _knockout(scene: Scene, battle: Battle, fall: Event) -> str:
    fatal = (each for each in reversed(battle.events) if not each.hp and each.kind is not Kind.FAINT)
    blow = next((each for each in fatal if (each.side, each.slot) == (fall.side, fall.slot)), None)
    state = fall, blow, scene.portrait(fall.side, fall.slot)
    return scene.kept(_knockout, lambda: _knockout_words(scene, fall, blow), state)


def _knockout_words(scene: Scene, fall: Event, blow: Event | None) -> str:
    t, name = scene.t, scene.name(fall.side, fall.slot)
    if not blow:
        return fitted(lambda limit: small(event_words(scene, fall, limit)))
    what = cause(scene, blow)
    told = [t("knockout.by", cause=what[:1].upper() + what[1:], name=name)]
    if blow.kind in STRIKES and blow.ref:
        told.insert(0, t("knockout.whose", owner=scene.name(1 - blow.side, blow.by), cause=what, name=name))
    told.append(t("knockout.brief", cause=what, name=name))
    portrait = scene.portrait(fall.side, fall.slot)
    briefest = fitted(lambda limit: small(t("knockout.brief", cause=cause(scene, blow, limit), name=portrait)))
    return best_fit(*(small(form) for each in told for form in (each, each.replace("**", ""))), briefest)


def _log_line(scene: Scene, battle: Battle, event: Event) -> str:
    """A strike is known by the portrait of whoever struck. So is a creature whose name has no room."""
    if event.kind is Kind.FAINT:
        return _knockout(scene, battle, event)
    if event.kind in STRIKES:
        striker = scene.portrait(1 - event.side, event.by)
        if scene.seat is not None:
            key = f"struck.{'foe' if event.side == scene.side else 'own'}.{event.kind if event.edge else 'immune'}"
            whose = scene.t(key, move=cause(scene, event), amount=scene.t.whole(event.amount))
            for told in (small(f"{striker} {whose}"), small(whose)):
                if width(told) <= LINE:
                    return told
        return fitted(lambda limit: small(f"{striker} {event_words(scene, event, limit)}"))
    if width(told := small(event_words(scene, event))) <= LINE:
        return told
    return fitted(lambda limit: small(event_words(scene, event, limit, scene.portrait(event.side, event.slot))))
