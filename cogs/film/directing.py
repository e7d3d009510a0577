"""Acts out each shot: who moves when, which numbers pop, and how things stand afterwards."""

from collections.abc import Sequence
from typing import Any

from cogs.film.beats import STRIKES, STRONG_EDGE, opening
from cogs.film.editing import Shot
from cogs.film.gestures import WINDUP_MS, cues_for, one_a_side, style_of, words_for
from cogs.film.lanes import Exchange
from cogs.film.script import FRAME_MS, Caption, Cue, Gesture, Layout, Pop, State, Tone, Volley, Who
from cogs.ui.markup import minutes
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.setup import SIDES
from engine.game.battles.replays import Replay

ENTRY_MS, FALL_MS, POP_MS, VOLLEY_MS, HEADLINE_MS = 180, 600, 600, 720, 720
MOST_LUNGING = 2
CROWDED = 10
"""With so many events in a shot of whole teams, their numbers leave no room for words."""
SUMMED = {
    **dict.fromkeys(STRIKES, "hits"),
    Kind.BULLET: "bullets",
    Kind.HURT: "wounds",
    Kind.HEAL: "heals",
    Kind.ITEM: "items",
}
"""Which events may share a number."""
GAINS = ("heals", "items")
FIRED = (Kind.BULLET, Kind.DODGE)
NOTICED = 0.1
"""The share of its HP under which a creature's heals or wounds get no number, in a quick shot that also hits it."""


class Director:
    def __init__(self, t: Text, replay: Replay, layout: Layout, exchanges: dict[int, Exchange], now: int) -> None:
        self.t, self.replay, self.events, self.layout, self.exchanges = t, replay, replay.events, layout, exchanges
        self.now, self.in_rounds = now, replay.record.setup.ruleset == "mercy"
        self.cues: list[Cue] = []
        self.pops: list[Pop] = []
        self.captions: list[Caption] = []
        self.volleys: list[Volley] = []
        first = opening(self.events)
        state = State(0, minutes(0), replay.health[first - 1], self._entered((0, 0), range(first)))
        if start := exchanges.get(-1):
            state = state._replace(lanes=start.lanes, mercy=start.mercy)
        self.states = [state]

    def shoot(self, shot: Shot) -> None:
        start, end, span, slow = self.now, self.now + shot.lasts, shot.events, shot.remark is not None
        if slow:  # a turning point has the ring to itself
            self.pops = [each._replace(lasts=min(each.lasts, start + 120 - each.at)) for each in self.pops]
            self.cues = [each._replace(lasts=min(each.lasts, max(120, start + 60 - each.at))) for each in self.cues]
        at = self._bring_in(span, start)
        shown = [index for index in span if self._on_stage(self.events[index])]
        events = [self.events[index] for index in shown]
        felled = slow and any(each.kind is Kind.FAINT for each in events)
        volley_at = end - VOLLEY_MS - (480 if felled else 60)
        landed = self._fire(events, start, volley_at)
        impacts = self._strike(events, at + 120 * self.in_rounds, volley_at if landed else end, slow)
        climax = max(impacts.values(), default=at + (WINDUP_MS if slow else 120))
        begins = (climax + 120 if impacts else at + 120) if self.in_rounds else at
        for event in events if slow or self.in_rounds else one_a_side(self.replay, events):
            if event.kind is Kind.GUARD and slow and any(each.kind is Kind.BREAK for each in events):
                continue  # it is up only until it breaks
            foe = (1 - event.side, self.states[-1].active[1 - event.side])
            befalls = (landed if event.kind is Kind.HEAL and landed else impacts).get(event.side, climax)
            cues = cues_for(self.replay, event, foe, begins, befalls, slow=slow)
            self.cues += [each for each in cues if each not in self.cues[-20:]]
            if self.layout is Layout.DUEL or len(events) < CROWDED:
                self.pops += words_for(self.t, event, begins, slow=slow)
        due = {"hits": impacts, "bullets": landed, "heals": landed}
        for when, who, hp in self._count(shown, due, climax, end, slow):
            health = [list(team) for team in self.states[-1].hp]
            health[who[0]][who[1]] = hp
            self._set(when, hp=tuple(map(tuple, health)))
            if not hp:
                self.cues.append(Cue(climax := when, FALL_MS, Gesture.FALL, who))
        if exchange := self.exchanges.get(self.events[span[-1]].at):
            self._set(min(climax + 240, end - 1), mercy=exchange.mercy)
        self._set(end - 1, hp=self.replay.health[span[-1]])
        if remark := shot.remark:
            told = start + 120 if remark.topic == "trait" else min(climax, end - HEADLINE_MS)
            until = max(told + HEADLINE_MS, volley_at) if landed and not felled else end
            said = remark.headline, remark.line, remark.side, remark.tone
            self.captions.append(Caption(start, shot.lasts, told, until, *said))
        self.now = end

    def _set(self, at: int, **changes: Any) -> None:
        self.states.append(self.states[-1]._replace(at=max(at, self.states[-1].at), **changes))

    def _bring_in(self, span: range, start: int) -> int:
        """A shot has those who are in the ring at its end. Returns when they are ready."""
        active = self._entered(self.states[-1].active, span)
        arrivals = [side for side in SIDES if active[side] != self.states[-1].active[side]]
        self.cues += [Cue(start, ENTRY_MS + FRAME_MS, Gesture.ENTER, (side, active[side])) for side in arrivals]
        self._set(start, active=active, clock=minutes(self.events[span[-1]].at))
        return start + ENTRY_MS * bool(arrivals)

    def _entered(self, active: Sequence[int], span: range) -> tuple[int, ...]:
        latest = list(active)
        for event in (self.events[index] for index in span if self.layout is Layout.DUEL):
            if event.kind is Kind.ENTER:
                latest[event.side] = event.slot
        return tuple(latest)

    def _on_stage(self, event: Event) -> bool:
        active = self.states[-1].active
        return self.layout is Layout.ROWS or (
            event.slot == active[event.side] and event.by in (-1, active[1 - event.side])
        )

    def _strike(self, events: Sequence[Event], at: int, end: int, slow: bool) -> dict[int, int]:
        """Each side's blows come as one wave. Returns when each side is struck."""
        waves: dict[int, list[Event]] = {}
        for event in events:
            if event.kind in (*STRIKES, Kind.MISS):
                waves[event.side] = [*waves.pop(event.side, ()), event]  # the side that was struck last goes last
        impacts, reach = {}, 180 if slow else 120
        for side, blows in waves.items():
            blows.sort(key=lambda each: -each.amount)
            styles = {each: style_of(self.replay, (1 - side, each.by), each.ref) for each in blows}
            if slow and len(waves) == 1 and self._was_wound_up(first := blows[0]):
                self.cues.append(Cue(at, WINDUP_MS, Gesture.WINDUP, (1 - side, first.by), None, styles[first][0]))
                at += WINDUP_MS
            impacts[side] = lands = at + reach
            for by in list(dict.fromkeys(each.by for each in blows))[:MOST_LUNGING]:
                blow = next(each for each in blows if each.by == by)
                element, gesture = styles[blow]
                self.cues.append(Cue(at, 2 * reach, gesture, (1 - side, by), (side, blow.slot), element, slow))
            for slot in dict.fromkeys(each.slot for each in blows):
                blow, who = next(each for each in blows if each.slot == slot), (side, slot)
                if blow.kind in STRIKES and blow.amount:
                    self.cues.append(Cue(lands, 540 if slow else 300, Gesture.FLINCH, who, None, styles[blow][0], slow))
                else:
                    self.cues.append(Cue(lands - FRAME_MS, 300, Gesture.DODGE, who))
                    word = self.t("film.pop.miss" if blow.kind is Kind.MISS else "film.pop.immune")
                    self.pops.append(Pop(lands, POP_MS, who, word, Tone.PLAIN))
            at += min(360, (end - at) // (2 * FRAME_MS) * FRAME_MS)
        return impacts

    def _was_wound_up(self, blow: Event) -> bool:
        earlier = (each for each in self.events if each.kind is Kind.WINDUP and each.at <= blow.at)
        return any((each.side, each.slot, each.ref) == (1 - blow.side, blow.by, blow.ref) for each in earlier)

    def _fire(self, events: Sequence[Event], start: int, at: int) -> dict[int, int]:
        """Of several exchanges, the volleys of the one that hurt most are shown. Returns when each side is hit."""
        fired = [each for each in events if each.kind in FIRED]
        worst = max(fired or events, key=lambda each: each.amount, default=None)
        if exchange := self.exchanges.get(worst.at) if worst else None:
            self._set(start, lanes=exchange.lanes)
        landed = {}
        for side in sorted({each.side for each in fired}):
            who, landed[side] = (side, 0), at + VOLLEY_MS // 2
            if exchange:
                self.volleys.append(volley := Volley(at, VOLLEY_MS, side, exchange.volleys[side]))
                hits = (n for n, row in enumerate(volley.rows) if row[exchange.lanes[side] or 0] in "o~")
                landed[side] = volley.lands_at(next(hits, 1))
            else:
                self.cues.append(Cue(at, VOLLEY_MS * 3 // 4, Gesture.SHOOT, (1 - side, 0), who))
            if any(each.kind is Kind.BULLET and each.side == side for each in fired):
                self.cues.append(Cue(landed[side], 300, Gesture.FLINCH, who))
            else:
                self.pops.append(Pop(landed[side], 480, who, self.t("film.pop.dodge"), Tone.GUARD))
                self.cues += [] if exchange else [Cue(landed[side] - 120, 360, Gesture.DODGE, who)]
        return landed

    def _count(
        self, shown: Sequence[int], due: dict[str, dict[int, int]], climax: int, end: int, slow: bool
    ) -> list[tuple[int, Who, int]]:
        """Pops a number for each kind of change to each creature. Returns when its HP becomes what."""
        groups: dict[tuple[Who, str], list[int]] = {}
        for index in shown:
            event = self.events[index]
            if event.kind in SUMMED and event.amount > 0:
                key = (event.side, event.slot), SUMMED[event.kind]
                groups[key] = [*groups.pop(key, ()), index]  # in the order of their last events
        changes, latest = [], dict[Who, int]()
        for (who, what), indexes in groups.items():
            events = [self.events[index] for index in indexes]
            total, full = sum(each.amount for each in events), self.replay.report.vitals[who[0]][who[1]].max_hp
            at = due.get(what, {}).get(who[0], climax)
            slight = what in ("heals", "wounds") and total < NOTICED * full and events[-1].hp
            if slight and (who, "hits") in groups and not slow:
                continue
            latest[who] = at = min(max(at, latest.get(who, 0) + 120), end - FRAME_MS)
            changes.append((at, who, events[-1].hp))
            text = "+" * (what in GAINS) + self.t.whole(total)
            note = self.t(f"film.sum.{what}", count=len(events)) if len(events) > 1 else ""
            lasts = max(POP_MS, end - at) if slow and not self.in_rounds else POP_MS
            self.pops.append(Pop(at, lasts, who, text, _tone(what, events), tuple(indexes), note))
        return sorted(changes, key=lambda each: each[0])


def _tone(what: str, events: Sequence[Event]) -> Tone:
    if what in (*GAINS, "wounds"):
        return Tone.HEAL if what in GAINS else Tone.HURT
    if all(each.kind is Kind.CRITICAL for each in events):
        return Tone.CRITICAL
    return Tone.STRONG if all(each.edge >= STRONG_EDGE for each in events) else Tone.PLAIN
