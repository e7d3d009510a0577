"""What a raid's team left unanswered."""

from collections.abc import Sequence

from engine.combat.advice import Advice
from engine.combat.events import Event, Kind
from engine.combat.formation.formula import Terms
from engine.combat.formation.raid.boss import BREAKERS, BossMove

_BREAKABLE = {move.ref for move in BREAKERS}
_GUARDABLE = {move.ref for move in BossMove} - _BREAKABLE


def advise(events: Sequence[Event]) -> Advice:
    """Whichever went wrong more often, of guards and breaks."""
    blows = [Terms(*each.terms) for each in events if each.terms and each.ref in _GUARDABLE]
    unguarded = sum(each.guard == 1 for each in blows)
    broken = sum(each.kind is Kind.INTERRUPT for each in events)
    landed = len({each.at for each in events if each.ref in _BREAKABLE and each.hp >= 0})
    if landed and landed * len(blows) >= unguarded * (landed + broken):
        return Advice("boss.unbroken", {"landed": landed, "moves": landed + broken})
    if unguarded:
        return Advice("boss.unguarded", {"unguarded": unguarded, "blows": len(blows)})
    return Advice("boss.answered", {})
