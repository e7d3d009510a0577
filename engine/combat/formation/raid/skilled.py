"""How a good raider plays: as the panel's cue says."""

from collections.abc import Sequence

from engine.combat.formation.raid.boss import BREAKERS, BossMove
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.view import HOLD, SKILL

SPARE_MS = 4000
"""Of a Crush's warning. A skill used later than this might not be charged for the move after it."""
SPARE_AFTER_BREAK_MS = 8000
"""Until the next announcement. A skill used later than this might not be charged in time to guard."""
LAG_MS = 500


def skilled(view: RaidView) -> Sequence[str]:
    """Each creature's press is decided alone, so a seat needs no word from the others."""
    pressed = []
    for slot, each in enumerate(view.teams[0].creatures):
        if not each.hp or each.lands_in:
            continue
        if should_use(view, slot):
            pressed += [] if each.called else [f"{SKILL}{slot}"]
        elif each.called or not each.steered:
            pressed.append(f"{HOLD}{slot}")
    return pressed


def should_use(view: RaidView, slot: int) -> bool:
    """To break the announced move or, if it will be back in time, after a break or a Crush aimed elsewhere."""
    ready_in = view.teams[0].creatures[slot].ready_in
    if view.broke and not view.lands_in:
        return ready_in + SPARE_AFTER_BREAK_MS < view.announced_in
    if view.move in BREAKERS:
        return slot not in view.given and max(ready_in, LAG_MS) < view.lands_in
    return view.move is BossMove.CRUSH and view.target != slot and ready_in + SPARE_MS < view.lands_in
