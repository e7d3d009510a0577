"""What a formation player left unused, or used badly."""

import math
from collections.abc import Sequence

from engine.combat.advice import Advice, Hindsight
from engine.combat.events import Event, Kind
from engine.combat.formation.formula import Terms
from engine.combat.formation.view import FOCUS, FormationView

LEAST_HITS, SHARE_OF_HITS, LEAST_SKILLS = 4, 0.25, 2


def advise(past: Hindsight[FormationView]) -> Advice | None:
    hits = [(each, Terms(*each.terms)) for each in past.dealt]
    choice_until = _second_last_fall(past)
    wasted = {
        "covered": sum(terms.cover < 1 and not each.ref for each, terms in hits),
        "poor_focus": sum(terms.focus > 1 and each.edge < 1 and each.at <= choice_until for each, terms in hits),
    }
    key = max(wasted, key=wasted.__getitem__)
    aimed = any(each.startswith(FOCUS) for each in past.presses)
    if aimed and wasted[key] >= max(LEAST_HITS, SHARE_OF_HITS * len(hits)):
        return Advice(f"formation.{key}", {"count": wasted[key], "hits": len(hits)})
    ours, theirs = _skills(_called(past)), _skills(past.taken)
    guarded = sum(ours.values())
    if guarded >= max(LEAST_SKILLS, SHARE_OF_HITS * len(ours)):
        return Advice("formation.into_guard", {"count": guarded, "skills": len(ours)})
    windups = sum(each.kind is Kind.WINDUP and each.side != past.side for each in past.events)
    rules = past.last_view.rules
    if (
        windups
        and len(theirs) >= LEAST_SKILLS
        and not any(theirs.values())
        and rules.hold_seconds
        and rules.guard_factor < 1
    ):
        return Advice("formation.unguarded", {"skills": len(theirs)})
    return None if aimed else _unfocused(past)


def _second_last_fall(past: Hindsight[FormationView]) -> float:
    """From then on there was no other foe to aim at."""
    falls = {each.slot: each.at for each in past.events if each.kind is Kind.FAINT and each.side != past.side}
    foes = past.last_view.teams[1 - past.side].creatures
    ends = sorted(falls.get(slot, math.inf if each.hp else 0) for slot, each in enumerate(foes))
    return ends[-2] if len(ends) > 1 else 0


def _unfocused(past: Hindsight[FormationView]) -> Advice | None:
    if not past.dealt:
        return None
    bonus = round(100 * (past.last_view.rules.focus_factor - 1))
    return Advice("formation.unfocused", {"percent": bonus}) if bonus else None


def _called(past: Hindsight[FormationView]) -> list[Event]:
    """The hits of the skills that the player tapped. Standing orders chose the moment of any other."""
    hits = [each for each in past.dealt if each.ref]
    if not any(Terms(*each.terms).guard < 1 for each in hits):
        return []
    views = past.views_at(each.at - 1 for each in hits)
    return [hit for hit, view in zip(hits, views, strict=True) if view.teams[past.side].creatures[hit.by].called]


def _skills(hits: Sequence[Event]) -> dict[tuple[int, int], bool]:
    """Whether each skill met a guard, by its time and user."""
    met: dict[tuple[int, int], bool] = {}
    for each in (each for each in hits if each.ref):
        met[each.at, each.by] = met.get((each.at, each.by), False) or Terms(*each.terms).guard < 1
    return met
