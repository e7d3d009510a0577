"""Acts out each shot: who moves when, which numbers pop, and how things stand afterwards."""

from collections.abc import Sequence
from typing import Any

from cogs.film.beats import STRIKES, STRONG_EDGE, is_guarded, opening
from cogs.film.editing import Shot
from cogs.film.lanes import Exchange
from cogs.film.script import FRAME_MS, Caption, Cue, Gesture, Layout, Pop, State, Tone, Volley, Who
from cogs.ui.markup import minutes
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.combat.events import Event, Kind
from engine.combat.moves import Category
from engine.combat.setup import SIDES
from engine.game.battles.replays import Replay

ENTRY_MS, WINDUP_MS, FALL_MS, POP_MS, VOLLEY_MS = 180, 360, 600, 720, 840
MOST_LUNGING = 3
AILMENTS = {
    **{"burn": Element.FIRE, "poison": Element.GHOST, "paralysis": Element.ELECTRIC, "freeze": Element.ICE},
    **{"sleep": Element.PSYCHIC, "confusion": Element.PSYCHIC, "stunned": Element.NORMAL, "weakened": Element.GHOST},
}
SUMMED = {
    **dict.fromkeys(STRIKES, "hits"),
    Kind.BULLET: "bullets",
    Kind.HURT: "wounds",
    **dict.fromkeys((Kind.HEAL, Kind.ITEM), "heals"),
}
"""Which events may share a number."""


class Director:
    def __init__(self, t: Text, replay: Replay, layout: Layout, exchanges: dict[int, Exchange], now: int) -> None:
        self.t, self.replay, self.events, self.layout, self.exchanges = t, replay, replay.events, layout, exchanges
        self.now = now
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
        active, last = self._entered(self.states[-1].active, span), self.events[span[-1]]
        arrivals = [side for side in SIDES if active[side] != self.states[-1].active[side]]
        self.cues += [Cue(start, ENTRY_MS + FRAME_MS, Gesture.ENTER, (side, active[side])) for side in arrivals]
        self._set(start, active=active, clock=minutes(last.at))
        shown = [index for index in span if self._on_stage(self.events[index])]

        at = start + ENTRY_MS * bool(arrivals)
        volley_at = end - VOLLEY_MS - (180 if slow else 0)
        impacts = self._strike(shown, at, end if self.replay.record.setup.ruleset != "mercy" else volley_at + 240, slow)
        landed = self._volleys(shown, start, volley_at)
        climax = min(impacts.values(), default=at + 120)
        for index in shown:
            self._act_out(self.events[index], impacts.get(self.events[index].side, climax), start, end, slow)
        changes = self._count(shown, impacts, landed, climax, end, slow)
        for when, (side, slot), hp in changes:
            health = [list(team) for team in self.states[-1].hp]
            health[side][slot] = hp
            self._set(when, hp=tuple(map(tuple, health)))
            if not hp:
                self.cues.append(Cue(when, FALL_MS, Gesture.FALL, (side, slot)))
                climax = when
            if exchange := self.exchanges.get(last.at):
                self._set(when, mercy=exchange.mercy)
        self._set(end - 1, hp=self.replay.health[span[-1]])
        if exchange := self.exchanges.get(last.at):
            self._set(end - 1, mercy=exchange.mercy)
        if remark := shot.remark:
            headline_at = min(climax, end - 840)
            self.captions.append(
                Caption(start, shot.lasts, headline_at, remark.headline, remark.line, remark.side, remark.tone)
            )
        self.now = end

    def _set(self, at: int, **changes: Any) -> None:
        self.states.append(self.states[-1]._replace(at=max(at, self.states[-1].at), **changes))

    def _entered(self, active: Sequence[int], span: range) -> tuple[int, ...]:
        latest = list(active)
        for event in (self.events[index] for index in span if self.layout is Layout.DUEL):
            if event.kind is Kind.ENTER:
                latest[event.side] = event.slot
        return tuple(latest)

    def _on_stage(self, event: Event) -> bool:
        """A run may pass over a whole stay in the ring."""
        active = self.states[-1].active
        return self.layout is not Layout.DUEL or (
            event.slot == active[event.side] and event.by in (-1, active[1 - event.side])
        )

    def _strike(self, shown: Sequence[int], at: int, end: int, slow: bool) -> dict[int, int]:
        """Each side's blows come as one wave. Returns when each side is struck."""
        waves: dict[int, list[Event]] = {}
        for event in (self.events[index] for index in shown):
            if event.kind in (*STRIKES, Kind.MISS):
                waves[event.side] = [*waves.pop(event.side, ()), event]  # the side that was struck last goes last
        impacts, reach = {}, 180 if slow else 120
        for side, blows in waves.items():
            blows.sort(key=lambda each: (not each.ref, -each.amount))
            if slow and len(waves) == 1 and self._was_wound_up(blows[0]):
                self.cues.append(
                    Cue(at, WINDUP_MS, Gesture.WINDUP, (1 - side, blows[0].by), None, self._kind(blows[0])[0])
                )
                at += WINDUP_MS
            impacts[side] = at + reach
            for by in list(dict.fromkeys(each.by for each in blows))[:MOST_LUNGING]:
                blow = next(each for each in blows if each.by == by)
                element, gesture = self._kind(blow)
                self.cues.append(Cue(at, 2 * reach, gesture, (1 - side, by), (side, blow.slot), element, slow))
            for slot in dict.fromkeys(each.slot for each in blows):
                taken, who = [each for each in blows if each.slot == slot], (side, slot)
                if blow := next((each for each in taken if each.kind in STRIKES and each.amount), None):
                    lasts = 540 if slow else 300
                    self.cues.append(Cue(at + reach, lasts, Gesture.FLINCH, who, None, self._kind(blow)[0], slow))
                else:
                    self.cues.append(Cue(at + reach - FRAME_MS, 300, Gesture.DODGE, who))
                    word = self.t("film.pop.miss" if taken[0].kind is Kind.MISS else "film.pop.immune")
                    self.pops.append(Pop(at + reach, POP_MS, who, word, Tone.PLAIN))
            at += min(360, (end - at) // (2 * FRAME_MS) * FRAME_MS)
        return impacts

    def _was_wound_up(self, blow: Event) -> bool:
        mine = (each for each in self.events if each.kind is Kind.WINDUP and each.at <= blow.at)
        return any((each.side, each.slot, each.ref) == (1 - blow.side, blow.by, blow.ref) for each in mine)

    def _kind(self, blow: Event) -> tuple[Element, Gesture]:
        return self._style((1 - blow.side, blow.by), blow.ref)

    def _style(self, who: Who, ref: str) -> tuple[Element, Gesture]:
        """As the move was when the battle was fought. A blow with no move is of its dealer's element."""
        fighter = self.replay.record.setup.sides[who[0]].fighters[who[1]]
        if move := next((each for each in fighter.moves if each.id == ref), None):
            return move.element, Gesture.LUNGE if move.category is Category.PHYSICAL else Gesture.CAST
        return fighter.elements[0], Gesture.LUNGE

    def _volleys(self, shown: Sequence[int], start: int, at: int) -> dict[int, int]:
        """Of several exchanges, the one that hurt most is shown. Returns when each side is hit."""
        fired = [each for index in shown if (each := self.events[index]).kind in (Kind.BULLET, Kind.DODGE)]
        when = max(fired, key=lambda each: each.amount).at if fired else self.events[shown[-1]].at if shown else 0
        landed = {}
        if exchange := self.exchanges.get(when):
            self._set(start, lanes=exchange.lanes)
        for side in sorted({each.side for each in fired}):
            who, landed[side] = (side, 0), at + VOLLEY_MS // 2
            if exchange:
                self.volleys.append(volley := Volley(at, VOLLEY_MS, side, exchange.volleys[side]))
                hits = [n for n, row in enumerate(volley.rows) if row[exchange.lanes[side] or 0] in "o~"]
                landed[side] = volley.lands_at(hits[0] if hits else 1)
            else:
                self.cues.append(Cue(at, VOLLEY_MS * 3 // 4, Gesture.SHOOT, (1 - side, 0), who))
            if any(each.kind is Kind.BULLET and each.side == side for each in fired):
                self.cues.append(Cue(landed[side], 300, Gesture.FLINCH, who))
            else:
                self.pops.append(Pop(landed[side], 480, who, self.t("film.pop.dodge"), Tone.GUARD))
                self.cues += [] if exchange else [Cue(landed[side] - 120, 360, Gesture.DODGE, who)]
        return landed

    def _act_out(self, event: Event, at: int, start: int, end: int, slow: bool) -> None:
        """All but blows and numbers."""
        t, kind, who, foe = self.t, event.kind, (event.side, event.slot), (1 - event.side, 0)
        lasts, word, cues = 720 if slow else 360, None, []
        if kind in (Kind.GUARD, Kind.BLOCK) or (kind in STRIKES and is_guarded(self.replay, event)):
            cues = [Cue(max(start, at - 180), lasts, Gesture.GUARD, who)]
        elif kind is Kind.WINDUP:
            cues = [
                Cue(max(start, end - WINDUP_MS), WINDUP_MS, Gesture.WINDUP, who, None, self._style(who, event.ref)[0])
            ]
        elif kind is Kind.FEINT:
            toward, word = (foe[0], self.states[-1].active[foe[0]]), None if slow else t("film.pop.feint")
            cues = [Cue(start, lasts, Gesture.FEINT, who, toward, self._style(who, event.ref)[0])]
        elif kind in (Kind.BREAK, Kind.INTERRUPT, Kind.BROKEN):
            cues = [Cue(at + (300 if slow and kind is Kind.BREAK else 0), 480, Gesture.SHATTER, who)]
        elif kind is Kind.TRAIT:
            cues, word = (
                [Cue(start, lasts, Gesture.GLOW, who, heavy=slow)],
                None if slow else t(f"trait.{event.ref}.name"),
            )
        elif kind is Kind.SHIELD:
            cues = [Cue(at, lasts, Gesture.GUARD, who)]
        elif kind in (Kind.HEAL, Kind.ITEM, Kind.CURE):
            cues = [Cue(at, lasts, Gesture.HEAL, who)]
        elif kind in (Kind.STATUS, Kind.HURT) and event.ref in AILMENTS:
            cues = [Cue(at + 120, lasts, Gesture.AIL, who, None, AILMENTS[event.ref])]
        elif kind in (Kind.USE, Kind.ACT):
            cues, word = [Cue(start, 360, Gesture.HOP, who)], t(f"act.{event.ref}") if kind is Kind.ACT else None
        elif kind is Kind.CALM:
            cues = [Cue(start, 360, Gesture.HOP, who), Cue(start, 600, Gesture.SOOTHE, who, foe)]
            word = t(f"act.{event.ref}")
        elif kind is Kind.SPARE:
            cues = [Cue(start, 360, Gesture.HOP, foe), Cue(start, 1080, Gesture.SOOTHE, foe, who, heavy=True)]
        elif kind is Kind.REFUSE:
            cues = [Cue(start, 360, Gesture.HOP, foe), Cue(at, 360, Gesture.DODGE, who)]
        self.cues += [each for each in cues if each not in self.cues[-40:]]
        if word:
            self.pops.append(Pop(start, 540, who, word, Tone.MERCY if kind is Kind.CALM else Tone.TRICK))

    def _count(
        self, shown: Sequence[int], impacts: dict[int, int], landed: dict[int, int], climax: int, end: int, slow: bool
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
            due = {"hits": impacts, "bullets": landed}.get(what, {}).get(who[0], climax)
            latest[who] = at = min(max(due, latest.get(who, 0) + 120), end - FRAME_MS)
            changes.append((at, len(changes), who, events[-1].hp))
            total = self.t.whole(sum(each.amount for each in events))
            note = self.t(f"film.sum.{what}", count=len(events)) if len(events) > 1 else ""
            lasts = max(POP_MS, end - at) if slow else POP_MS
            text = f"+{total}" if what == "heals" else total
            self.pops.append(Pop(at, lasts, who, text, _tone(what, events), tuple(indexes), note))
        return [(at, who, hp) for at, _, who, hp in sorted(changes)]


def _tone(what: str, events: Sequence[Event]) -> Tone:
    if what in ("heals", "wounds"):
        return Tone.HEAL if what == "heals" else Tone.HURT
    if all(each.kind is Kind.CRITICAL for each in events):
        return Tone.CRITICAL
    return Tone.STRONG if all(each.edge >= STRONG_EDGE for each in events) else Tone.PLAIN
