"""A good player of formation, who knows the chart and their own team and sees only the frame."""

from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.formation.formula import type_multiplier
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.view import FOCUS, SKILL, CreatureView, FormationView
from engine.combat.setup import Side

CALL_AHEAD_MS = 3000
HEAL_BELOW = 0.75


def skilled(view: FormationView, seat: int, side: Side, dice: Dice) -> Sequence[str]:
    own = view.teams[seat]
    hurt = any(0 < each.hp < HEAL_BELOW * each.max_hp for each in own.creatures)
    calls = [
        f"{SKILL}{slot}"
        for slot, each in enumerate(own.creatures)
        if each.hp and not each.called and each.charged_in <= CALL_AHEAD_MS
        if hurt or each.skill is not SkillKind.HEAL
    ]
    worth = {slot: _worth(view, seat, side, foe) for slot, foe in enumerate(view.teams[1 - seat].creatures) if foe.hp}
    best = max(worth, key=worth.__getitem__)
    return calls if best == own.focus else [f"{FOCUS}{best}", *calls]


def _worth(view: FormationView, seat: int, side: Side, foe: CreatureView) -> float:
    """The harm that a foe does, over the time it would take to fell it."""
    rules, own, foes = view.rules, view.teams[seat], view.teams[1 - seat]
    dealt = threat = 0.0
    for each, fighter in zip(own.creatures, side.fighters, strict=True):
        if each.hp:
            attack = max(fighter.stats.attack, fighter.stats.sp_attack)
            dealt += attack * type_multiplier(each.elements, foe.elements, rules, own.bonds, foes.bonds)
            threat += type_multiplier(foe.elements, each.elements, rules, foes.bonds, own.bonds)
    return threat * dealt * (rules.cover_factor if foe.covered else 1) / foe.hp
