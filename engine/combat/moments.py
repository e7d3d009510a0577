"""The few moments that decided a battle, picked from its stored events. It knows no ruleset, and plays nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.combat.advice import BLOWS
from engine.combat.events import Event, Kind
from engine.combat.interface import Outcome
from engine.combat.review import Moment as Deciding

FEWEST, MOST = 3, 5
WORTH_TELLING = 0.2
"""The weight that a fourth or fifth moment needs. A weight of 1 is about one creature's whole HP."""
REPEAT = 0.55
"""What is left of a moment's weight for each like it, by the same side, that is told already."""
CERTAIN = 100


class Why(StrEnum):
    FINAL = "final"  # the knockout that ended it
    TURNED = "turned"  # the blow that put a winner who had trailed ahead for good
    KNOCKOUT = "knockout"
    CRITICAL = "critical"
    BLOW = "blow"
    BLOCKED = "blocked"
    FEINT = "feint"  # one that broke a guard
    INTERRUPTED = "interrupted"
    HEALED = "healed"
    CALMED = "calmed"
    CUT_SHORT = "cut_short"
    SPARED = "spared"


class Moment(NamedTuple):
    why: Why
    event: int
    """An index into the events. For a knockout, of the damage that caused it."""
    side: int
    """The side that gained by it."""


def moments(
    events: Sequence[Event], max_hp: Sequence[Sequence[int]], outcome: Outcome, deciding: Deciding | None = None
) -> list[Moment]:
    """In order of time; fewer than three only if less happened. The blow that the result names is always among them."""
    left = dict(_weighed(events, max_hp, outcome, deciding))
    told: list[Moment] = []
    alike: Counter[tuple[Why, int]] = Counter()

    def weight(moment: Moment) -> float:
        return left[moment] * REPEAT ** alike[moment.why, moment.side]

    while left and len(told) < MOST:
        best = max(left, key=weight)
        if len(told) >= FEWEST and weight(best) < WORTH_TELLING:
            break
        told.append(best)
        alike[best.why, best.side] += 1
        del left[best]
    return sorted(told, key=lambda each: each.event)


def _weighed(
    events: Sequence[Event], max_hp: Sequence[Sequence[int]], outcome: Outcome, deciding: Deciding | None
) -> Iterator[tuple[Moment, float]]:
    falls = [index for index, each in enumerate(events) if _fells(each)]
    last = next((index for index in reversed(falls) if events[index].side != outcome.winner), None)
    for index, event in enumerate(events):
        share = abs(event.amount) / max(1, max_hp[event.side][event.slot])
        if not (found := _read(event, min(1, share))):
            continue
        why, side, weight = found
        if index == last and outcome.reason == "knockout" and event.at == outcome.at:
            why, weight = Why.FINAL, CERTAIN
        elif why is Why.SPARED:
            weight = CERTAIN
        elif deciding and _is(deciding, event):
            why, weight, deciding = Why.TURNED if deciding.why == "turned" else why, CERTAIN, None
        elif falls and index == falls[0]:
            weight += 0.3
        # What the winner did explains more of the result.
        yield Moment(why, index, side), weight * (1.25 if side == outcome.winner else 1)


def _fells(event: Event) -> bool:
    return event.hp == 0 and (event.kind in BLOWS or event.kind is Kind.HURT)


def _is(deciding: Deciding, event: Event) -> bool:
    blow = (event.at, 1 - event.side, event.by, event.ref, event.amount)
    return event.kind in BLOWS and blow == deciding[1:]


def _read(event: Event, share: float) -> tuple[Why, int, float] | None:
    """What it was, who gained, and its weight. `share` is its amount, as a share of that creature's HP."""
    own, foe = event.side, 1 - event.side
    if _fells(event):
        return Why.KNOCKOUT, foe, 0.4 + share / 2
    match event.kind:
        case Kind.CRITICAL if event.amount:
            return Why.CRITICAL, foe, 0.05 + share
        case Kind.HIT | Kind.BULLET if event.amount:
            return Why.BLOW, foe, share
        case Kind.BLOCK if event.amount:
            return Why.BLOCKED, own, 0.1 + share
        case Kind.HEAL | Kind.ITEM if event.amount:
            return Why.HEALED, own, share
        case Kind.BREAK:
            return Why.FEINT, foe, 0.45
        case Kind.INTERRUPT:
            return Why.INTERRUPTED, foe, 0.4
        case Kind.CALM:
            return Why.CALMED, own, 0.3
        case Kind.BROKEN:
            return Why.CUT_SHORT, foe, 0.25
        case Kind.SPARE:
            return Why.SPARED, foe, 1
    return None
