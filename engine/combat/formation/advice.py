"""What a formation player left unused, or used badly."""

from engine.combat.advice import Advice, Hindsight
from engine.combat.events import Kind
from engine.combat.formation.formula import Terms
from engine.combat.formation.view import FOCUS, SKILL, FormationView

LEAST_HITS, SHARE_OF_HITS, LEAST_SKILLS = 4, 0.25, 2


def advise(past: Hindsight[FormationView]) -> Advice | None:
    hits = [(each, Terms(*each.terms)) for each in past.dealt]
    wasted = {
        "covered": sum(terms.cover < 1 and not each.ref for each, terms in hits),
        "poor_focus": sum(terms.focus > 1 and each.edge < 1 for each, terms in hits),
    }
    key = max(wasted, key=wasted.__getitem__)
    if wasted[key] >= max(LEAST_HITS, SHARE_OF_HITS * len(hits)):
        return Advice(f"formation.{key}", {"count": wasted[key], "hits": len(hits)})
    used, left = _skills(past)
    late = Advice("formation.skills_left", {"count": left, "skills": used})
    if not past.last_view.rules.hold_seconds or left < LEAST_SKILLS:
        return _unfocused(past)
    return late if 2 * left > used else _unfocused(past) or late


def _unfocused(past: Hindsight[FormationView]) -> Advice | None:
    if not past.dealt or any(each.startswith(FOCUS) for each in past.presses):
        return None
    bonus = round(100 * (past.last_view.rules.focus_factor - 1))
    return Advice("formation.unfocused", {"percent": bonus}) if bonus else None


def _skills(past: Hindsight[FormationView]) -> tuple[int, int]:
    """How many were used, and how many of those by standing orders. Each call is one use, unless it still waits."""
    assaults = {(each.at, each.by) for each in past.dealt if each.ref}
    used = len(assaults) + sum(each.kind in (Kind.HEAL, Kind.SHIELD) and each.side == past.side for each in past.events)
    waiting = sum(each.called for each in past.last_view.teams[past.side].creatures)
    return used, used - sum(each.startswith(SKILL) for each in past.presses) + waiting
