"""The one thing that a formation player should do now, for the panel to say."""

from enum import StrEnum
from typing import NamedTuple

from engine.combat.formation.skills import FOR_ALLIES, SkillKind
from engine.combat.formation.view import CreatureView, FormationView, TeamView

REACTION_MS = 1000
"""With no more than this left, no press is asked for."""


class Deed(StrEnum):
    HOLD = "hold"
    HOLD_ALL = "hold_all"
    TAKE_BACK = "take_back"
    STEER = "steer"
    """Any press stops standing orders from spending the skill."""
    STUN = "stun"
    AIM_STUN = "aim_stun"
    STUNNING = "stunning"
    SHIELD = "shield"
    LATE = "late"
    ATTACK = "attack"
    SWEEP = "sweep"
    SUPPORT = "support"
    GUARDED = "guarded"
    ALL_GUARD = "all_guard"
    CHARGING = "charging"
    BUSY = "busy"


class Cue(NamedTuple):
    deed: Deed
    own: int | None = None
    foe: int | None = None


def first_to_land(team: TeamView) -> int | None:
    windups = [(each.lands_in, slot) for slot, each in enumerate(team.creatures) if each.lands_in]
    return min(windups)[1] if windups else None


def cue(view: FormationView, side: int) -> Cue:
    """The answer to the wind-up that lands first or, if there is none, a use for a ready skill."""
    team, foes = view.teams[side], view.teams[1 - side]
    free = {slot: each for slot, each in enumerate(team.creatures) if each.hp and not each.lands_in}
    if (threat := first_to_land(foes)) is None:
        return _use(free, team, foes)
    foe = foes.creatures[threat]
    answers = (
        *_stuns(free, foe, threat, called=True),
        *_guards(free, foe, int(1000 * view.rules.hold_seconds)),
        *_stuns(free, foe, threat, called=False),
        *(Cue(Deed.SHIELD, slot) for slot, each in free.items() if _can_shield(each, foe)),
    )
    return answers[0] if answers else Cue(Deed.LATE)


def _guards(free: dict[int, CreatureView], foe: CreatureView, hold_ms: int) -> list[Cue]:
    able = [slot for slot, each in free.items() if foe.target in (slot, None) and foe.lands_in in each.guard_span]
    # One skill that has waited too long puts the whole team back on standing orders.
    resumes = any(each.steered and not each.called and each.goes_in <= foe.lands_in for each in free.values())
    if held := [slot for slot in able if free[slot].goes_in > foe.lands_in and not resumes]:
        return [Cue(Deed.HOLD_ALL) if len(held) > 1 else Cue(Deed.HOLD, held[0])]
    if not REACTION_MS < foe.lands_in < hold_ms:
        return []
    return [Cue(Deed.TAKE_BACK if free[slot].called else Deed.STEER, slot) for slot in able]


def _stuns(free: dict[int, CreatureView], foe: CreatureView, threat: int, *, called: bool) -> list[Cue]:
    stunners = {
        slot: each.target == threat
        for slot, each in free.items()
        if each.skill is SkillKind.STUN and each.called == called and each.ready_in < foe.lands_in and not foe.immune
    }
    if called:
        return [Cue(Deed.STUNNING, slot) for slot, aimed in stunners.items() if aimed]
    if foe.lands_in <= REACTION_MS:
        return []
    return [Cue(Deed.STUN if aimed else Deed.AIM_STUN, slot, threat) for slot, aimed in stunners.items()]


def _can_shield(own: CreatureView, foe: CreatureView) -> bool:
    in_time = max(own.ready_in, REACTION_MS) < foe.lands_in
    return own.skill is SkillKind.SHIELD and foe.target is not None and in_time and not own.called


def _use(free: dict[int, CreatureView], team: TeamView, foes: TeamView) -> Cue:
    standing = [each for each in foes.creatures if each.hp]
    guards = sum(bool(each.guarding) for each in standing)
    hurt = any(0 < each.hp < each.max_hp for each in team.creatures)
    waiting = None
    for slot, each in free.items():
        if each.ready_in or each.called or (each.skill is SkillKind.HEAL and not hurt):
            continue
        if each.skill in FOR_ALLIES:
            return Cue(Deed.SUPPORT, slot)
        if each.target is None:
            if 2 * guards <= len(standing):
                return Cue(Deed.SWEEP, slot)
            waiting = waiting or Cue(Deed.ALL_GUARD)
        elif not foes.creatures[each.target].guarding:
            return Cue(Deed.ATTACK, slot, each.target)
        else:
            waiting = Cue(Deed.GUARDED, foe=each.target) if guards < len(standing) else Cue(Deed.ALL_GUARD)
    charging = any(each.ready_in and not each.called for each in free.values())
    return waiting or Cue(Deed.CHARGING if charging else Deed.BUSY)
