"""A battle's events in beats, and what would be said of each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cogs.film.script import Actor, Tone
from cogs.ui.battle.move_names import move_name
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.game.battles.replays import Replay

STRIKES = (Kind.HIT, Kind.CRITICAL)
STRONG_EDGE = 1.3
"""The least multiplier that is called super effective. Smaller ones come of a team's bonds."""
GUARD_TERM = 8
"""Where a formation hit, from version 2 on, has its guard's factor."""
KNOCKOUT, TURNING_POINT = 100, 30


class Remark(NamedTuple):
    weight: float
    topic: str
    headline: str
    line: str
    side: int
    tone: Tone


class Beat(NamedTuple):
    """What happened at one instant. A creature's entry and a trait each begin a beat of their own."""

    events: range
    remark: Remark | None


def is_guarded(replay: Replay, hit: Event) -> bool:
    """Formation's guard has no event of its own."""
    return replay.record.setup.ruleset == "formation" and min(hit.terms[GUARD_TERM : GUARD_TERM + 1], default=1) < 1


def opening(events: Sequence[Event]) -> int:
    """How many entries come before the fight."""
    entries = (index for index, each in enumerate(events) if each.at or each.kind not in (Kind.ENTER, Kind.STATUS))
    return next(entries, len(events))


def beats(t: Text, replay: Replay, teams: Sequence[Sequence[Actor]]) -> list[Beat]:
    events, first = replay.events, opening(replay.events)
    starts = [
        index
        for index, each in enumerate(events[first:], first)
        if index == first or each.at != events[index - 1].at or each.kind in (Kind.ENTER, Kind.TRAIT)
    ]
    turning = {each.event for each in replay.moments}
    found = []
    for start, stop in pairwise([*starts, len(events)]):
        span = range(start, stop)
        remark = max(_remarks(t, replay, teams, events[start:stop]), default=None)
        if remark and not turning.isdisjoint(span):
            remark = remark._replace(weight=remark.weight + TURNING_POINT)
        if remark and stop == len(events):
            remark = remark._replace(weight=2 * remark.weight)
        found.append(Beat(span, remark))
    return found


def _remarks(t: Text, replay: Replay, teams: Sequence[Sequence[Actor]], events: Sequence[Event]) -> Iterator[Remark]:
    kinds, mercy = {each.kind for each in events}, replay.record.setup.ruleset == "mercy"
    for event in events:
        kind, own, other, ref = event.kind, event.side, 1 - event.side, event.ref
        name, by = teams[own][event.slot].name, teams[other][max(0, event.by)].name
        share = min(1, event.amount / teams[own][event.slot].max_hp)
        move = move_name(t, replay.record.setup, ref, kind) if ref else ""
        said: tuple[float, str, int, Tone, str] | None = None
        if kind in STRIKES and not event.hp:
            fallen = sum(each.kind is Kind.FAINT for each in events)
            key = "film.line.knockouts" if fallen > 1 else "film.line.knockout"
            line = t(key, blow=move or by, name=name, count=fallen)
            said = KNOCKOUT + 1, "critical_knockout" if kind is Kind.CRITICAL else "knockout", other, Tone.STRONG, line
        elif kind in STRIKES and event.amount:
            blow = t("film.line.move", name=by, move=move) if ref else t("film.line.attack", name=by, foe=name)
            if is_guarded(replay, event):
                said = 40, "guarded", own, Tone.GUARD, t("film.line.guarded", name=name, move=move)
            elif kind is Kind.CRITICAL:
                said = 24 + 80 * share, "critical", other, Tone.CRITICAL, blow
            elif event.edge >= STRONG_EDGE and Kind.BLOCK not in kinds:
                said = 12 + 80 * share, "effective", other, Tone.STRONG, blow
            elif ref.startswith("boss.") or (Kind.BLOCK not in kinds and (mercy or share > 0.2)):
                said = 10 + 60 * share, "fight" if mercy else "heavy", other, Tone.PLAIN, blow
        elif kind is Kind.FAINT:
            said = KNOCKOUT, "knockout", other, Tone.STRONG, t("film.line.out", name=name)
        elif kind is Kind.FEINT and Kind.BREAK in kinds:
            said = 60, "feint", own, Tone.TRICK, t("film.line.baited", name=name)
        elif kind is Kind.FEINT:
            said = 42, "feint", own, Tone.TRICK, t("film.line.feint", move=move)
        elif kind is Kind.BLOCK:
            said = 40, "guarded", own, Tone.GUARD, t("film.line.guarded", name=name, move=move)
        elif kind is Kind.INTERRUPT:
            line = t("film.line.interrupted", name=name, move=move)
            said = 55 if ref.startswith("boss.") else 34, "interrupted", other, Tone.TRICK, line
        elif kind is Kind.TRAIT:
            line = t("film.line.trait", name=name)
            yield Remark(41 if event.at else 30, "trait", t(f"trait.{ref}.name"), line, own, Tone.TRICK)
        elif kind is Kind.SPARE:
            said = KNOCKOUT, "spared", other, Tone.MERCY, t("film.line.spared", name=by, foe=name)
        elif kind is Kind.BROKEN:
            said = 50, "broken", other, Tone.TRICK, t("film.line.broken", name=by, foe=name)
        elif kind is Kind.REFUSE:
            said = 40, "refused", own, Tone.PLAIN, t("film.line.refused", name=name)
        elif kind is Kind.CALM:
            line = t("film.line.calm", name=name, foe=by)
            yield Remark(22, "calm", t("film.headline.act", act=t(f"act.{ref}")), line, own, Tone.MERCY)
        elif kind is Kind.ITEM:
            yield Remark(30, "item", t(f"item.{ref}"), t("film.line.item", name=name), own, Tone.HEAL)
        if said:
            weight, topic, side, tone, line = said
            yield Remark(weight, topic, t(f"film.headline.{topic}"), line, side, tone)
