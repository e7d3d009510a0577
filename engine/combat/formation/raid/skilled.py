"""How a good raider plays: as the panel's cue says."""

from collections.abc import Sequence

from engine.combat.formation.raid.cues import ASKS_FOR_SKILL, Cue, cue
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.view import HOLD, SKILL

_PRESSES = {Cue.HOLD: HOLD, **dict.fromkeys(ASKS_FOR_SKILL, SKILL)}


def skilled(view: RaidView) -> Sequence[str]:
    """Each creature's press is decided alone, so a seat needs no word from the others."""
    slots = range(len(view.teams[0].creatures))
    return [f"{press}{slot}" for slot in slots if (press := _PRESSES.get(cue(view, slot)))]
