"""How creatures act out an event."""

from collections.abc import Iterable

from cogs.film.beats import STRIKES, is_guarded
from cogs.film.script import Cue, Gesture, Pop, Tone, Who
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.combat.events import Event, Kind
from engine.combat.moves import Category
from engine.game.battles.replays import Replay

WINDUP_MS = 360
AILMENTS = {
    **{"burn": Element.FIRE, "poison": Element.GHOST, "paralysis": Element.ELECTRIC, "freeze": Element.ICE},
    **{"sleep": Element.PSYCHIC, "confusion": Element.PSYCHIC, "stunned": Element.NORMAL, "weakened": Element.GHOST},
}
BY_INTEREST = (Kind.FEINT, Kind.BLOCK, Kind.INTERRUPT, Kind.TRAIT, Kind.WINDUP, Kind.GUARD, Kind.HEAL, Kind.SHIELD)


def style_of(replay: Replay, who: Who, ref: str) -> tuple[Element, Gesture]:
    """As the move was when the battle was fought. A blow with no move is of its dealer's element."""
    fighter = replay.record.setup.sides[who[0]].fighters[who[1]]
    if move := next((each for each in fighter.moves if each.id == ref), None):
        return move.element, Gesture.LUNGE if move.category is Category.PHYSICAL else Gesture.CAST
    return fighter.elements[0], Gesture.LUNGE


def one_a_side(replay: Replay, events: Iterable[Event]) -> list[Event]:
    """All that a quick shot has room for, beside its blows."""

    def rank(event: Event) -> int:
        kind = Kind.BLOCK if is_guarded(replay, event) else event.kind
        return BY_INTEREST.index(kind) if kind in BY_INTEREST else len(BY_INTEREST)

    acted = (each for each in events if each.kind not in STRIKES or is_guarded(replay, each))
    return list({each.side: each for each in sorted(acted, key=rank, reverse=True)}.values())


def cues_for(replay: Replay, event: Event, foe: Who, start: int, at: int, *, slow: bool) -> list[Cue]:
    """For all but blows. What a creature does begins at `start`, and what befalls it comes `at` the blow."""
    who, lasts = (event.side, event.slot), 720 if slow else 360
    match Kind.BLOCK if is_guarded(replay, event) else event.kind:
        case Kind.SHIELD:
            return [Cue(at, lasts, Gesture.SHIELD, who)]
        case Kind.GUARD | Kind.BLOCK:
            return [Cue(max(start, at - 180), lasts, Gesture.GUARD, who)]
        case Kind.WINDUP:
            return [
                Cue(max(start, at - 120), WINDUP_MS, Gesture.WINDUP, who, None, style_of(replay, who, event.ref)[0])
            ]
        case Kind.FEINT:
            return [Cue(start, lasts, Gesture.FEINT, who, foe, style_of(replay, who, event.ref)[0])]
        case Kind.BREAK | Kind.INTERRUPT:
            lost = Gesture.GUARD if event.kind is Kind.BREAK else Gesture.WINDUP
            held = Cue(start, at - start, lost, who, None, style_of(replay, who, event.ref)[0])
            return [held] * (at > start) + [Cue(at, 480, Gesture.SHATTER, who)]
        case Kind.BROKEN:  # a boss's blow may break a deed and yet miss, and then it has no event
            blow = Cue(at - 180, 360, Gesture.LUNGE, foe, who, heavy=True)
            return [blow] * ("monster" in replay.record.setup.sides[foe[0]].kit) + [Cue(at, 480, Gesture.SHATTER, who)]
        case Kind.TRAIT:
            return [Cue(start, lasts, Gesture.GLOW, who, heavy=slow)]
        case Kind.HEAL | Kind.ITEM | Kind.CURE:
            return [Cue(at, lasts, Gesture.HEAL, who)]
        case Kind.STATUS | Kind.HURT if event.ref in AILMENTS:
            return [Cue(at + 120, lasts, Gesture.AIL, who, None, AILMENTS[event.ref])]
        case Kind.USE | Kind.ACT:
            return [Cue(start, 360, Gesture.HOP, who)]
        case Kind.CALM:
            return [Cue(start, 360, Gesture.HOP, who), Cue(start, 600, Gesture.SOOTHE, who, foe)]
        case Kind.SPARE:
            return [Cue(start, 360, Gesture.HOP, foe), Cue(start, 1080, Gesture.SOOTHE, foe, who, heavy=True)]
        case Kind.REFUSE:
            return [Cue(start, 360, Gesture.HOP, foe), Cue(start + 180, 360, Gesture.DODGE, who)]
    return []


def words_for(t: Text, event: Event, at: int, *, slow: bool) -> list[Pop]:
    """A slow shot's caption has said what a trait or a feint is."""
    if event.kind in (Kind.ACT, Kind.CALM):
        word, tone = t(f"act.{event.ref}"), Tone.MERCY if event.kind is Kind.CALM else Tone.PLAIN
    elif event.kind in (Kind.TRAIT, Kind.FEINT) and not slow:
        word, tone = t(f"trait.{event.ref}.name" if event.kind is Kind.TRAIT else "film.pop.feint"), Tone.TRICK
    else:
        return []
    return [Pop(at, 660, (event.side, event.slot), word, tone)]
