"""A battle's events in beats, and what would be said of each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cogs.film.script import Tone
from cogs.ui.battle.move_names import move_name
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.traits.definitions import TRAITS, Deed, When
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
    return len(hit.terms) > GUARD_TERM and hit.terms[GUARD_TERM] < 1 and replay.record.setup.ruleset == "formation"


def opening(events: Sequence[Event]) -> int:
    """How many entries come before the fight."""
    entries = (index for index, each in enumerate(events) if each.at or each.kind not in (Kind.ENTER, Kind.STATUS))
    return next(entries, len(events))


def beats(t: Text, replay: Replay, names: Sequence[Sequence[str]]) -> list[Beat]:
    events, first = replay.events, opening(replay.events)
    starts = [
        index
        for index, each in enumerate(events[first:], first)
        if index == first or each.at != events[index - 1].at or each.kind in (Kind.ENTER, Kind.TRAIT)
    ]
    turning = {each.event for each in replay.moments}
    heaviest, found = max([1, *(each.amount for each in events if each.kind in STRIKES)]), []
    for start, stop in pairwise([*starts, len(events)]):
        span = range(start, stop)
        remark = max(_remarks(t, replay, names, events[start:stop], heaviest), default=None)
        if remark and not turning.isdisjoint(span):
            remark = remark._replace(weight=remark.weight + TURNING_POINT)
        if remark and stop == len(events):
            remark = remark._replace(weight=2 * remark.weight)
        found.append(Beat(span, remark))
    return found


def _trait_does(ref: str) -> str:
    trait = TRAITS[ref]
    if trait.when is When.DOOMED:
        return "survives"
    return {Deed.HEAL: "heals", Deed.SHIELD: "shields", Deed.HASTEN: "hastens"}.get(trait.deed, "hinders")


def _remarks(
    t: Text, replay: Replay, names: Sequence[Sequence[str]], events: Sequence[Event], heaviest: int
) -> Iterator[Remark]:
    kinds, ruleset = {each.kind for each in events}, replay.record.setup.ruleset
    mercy = ruleset == "mercy"
    for event in events:
        kind, own, other, ref = event.kind, event.side, 1 - event.side, event.ref
        name, by = names[own][event.slot], names[other][max(0, event.by)]
        share = event.amount / heaviest
        move = move_name(t, replay.record.setup, ref, kind) if ref else ""
        # A formation skill's name, such as Strike, says less than who used it.
        named = move if ruleset != "formation" or ref.startswith("boss.") else ""
        said: tuple[float, str, int, Tone, str] | None = None
        if kind in (*STRIKES, Kind.BULLET) and not event.hp:
            fallen = sum(each.kind is Kind.FAINT for each in events)
            key = "film.line.knockouts" if fallen > 1 else "film.line.knockout"
            line = t(key, blow=named or by, name=name, count=fallen)
            said = KNOCKOUT + 1, "critical_knockout" if kind is Kind.CRITICAL else "knockout", other, Tone.STRONG, line
        elif kind in STRIKES and event.amount:
            blow = t("film.line.move", name=by, move=move) if named else t("film.line.attack", name=by, foe=name)
            if is_guarded(replay, event):
                said = 40, "guarded", own, Tone.GUARD, t("film.line.guarded", name=name, move=move)
            elif kind is Kind.CRITICAL:
                said = 22 + 50 * share, "critical", other, Tone.CRITICAL, blow
            elif event.edge >= STRONG_EDGE and Kind.BLOCK not in kinds:
                said = 16 + 50 * share, "effective", other, Tone.STRONG, blow
            elif ref.startswith("boss.") or (Kind.BLOCK not in kinds and (mercy or share > 0.6)):
                said = 10 + 24 * share, "fight" if mercy else "heavy", other, Tone.PLAIN, blow
        elif kind is Kind.FAINT:
            said = KNOCKOUT, "knockout", other, Tone.STRONG, t("film.line.out", name=name)
        elif kind is Kind.FEINT and Kind.BREAK in kinds:
            said = 60, "feint", own, Tone.TRICK, t("film.line.baited", name=name)
        elif kind is Kind.FEINT:
            said = 48, "feint", own, Tone.TRICK, t("film.line.feint", move=move)
        elif kind is Kind.BLOCK:
            said = 40, "guarded", own, Tone.GUARD, t("film.line.guarded", name=name, move=move)
        elif kind is Kind.INTERRUPT:
            line = t("film.line.interrupted", name=name, move=move)
            said = 55 if ref.startswith("boss.") else 34, "interrupted", other, Tone.TRICK, line
        elif kind is Kind.TRAIT:
            does = _trait_does(ref)
            line = t(f"film.trait.{does}", name=name)
            yield Remark(
                70 if does == "survives" else 44 if event.at else 30,
                "trait",
                t(f"trait.{ref}.name"),
                line,
                own,
                Tone.TRICK,
            )
        elif kind is Kind.SPARE:
            said = KNOCKOUT, "spared", other, Tone.MERCY, t("film.line.spared", name=by, foe=name)
        elif kind is Kind.BROKEN:
            said = 50, "broken", other, Tone.TRICK, t("film.line.broken", name=by, foe=name)
        elif kind is Kind.REFUSE:
            said = 40, "refused", own, Tone.PLAIN, t("film.line.refused", name=name)
        elif kind is Kind.CALM:
            said = 22, "calm", own, Tone.MERCY, t("film.line.calm", name=name, foe=by)
        elif kind is Kind.ITEM:
            item = t(f"item.{ref}")
            yield Remark(30, "item", item, t("film.line.item", name=name, item=item), own, Tone.HEAL)
        if said:
            weight, topic, side, tone, line = said
            yield Remark(weight, topic, t(f"film.headline.{topic}"), line, side, tone)
