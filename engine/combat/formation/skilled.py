"""A good player of formation, who knows the chart and their own team and sees only the frame."""

from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.formation.formula import type_multiplier
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.view import BAR_CELLS, FOCUS, SKILL, CreatureView, FormationView
from engine.combat.setup import Side

CALL_AHEAD_MS = 3000
HEAL_BELOW = 0.7
LEAST_YIELD = 1.05
"""A focus must deal this many times what the team would deal unguided."""


def skilled(view: FormationView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    own = view.teams[side]
    hurt = any(0 < each.hp < HEAL_BELOW * each.max_hp for each in own.creatures)
    calls = [
        f"{SKILL}{slot}"
        for slot, each in enumerate(own.creatures)
        if each.hp and not each.called and each.charged_in <= CALL_AHEAD_MS
        if hurt or each.skill is not SkillKind.HEAL
    ]
    best = _best_focus(view, side, team)
    return calls if best == own.focus else [FOCUS if best is None else f"{FOCUS}{best}", *calls]


def _best_focus(view: FormationView, side: int, team: Side) -> int | None:
    """The foe that does the most harm for the time it takes to fell, if ganging up on it pays."""
    rules, own, foes = view.rules, view.teams[side], view.teams[1 - side]
    allies = [
        (each.elements, max(fighter.stats.attack, fighter.stats.sp_attack))
        for each, fighter in zip(own.creatures, team.fighters, strict=True)
        if each.hp
    ]
    targets = {slot: foe for slot, foe in enumerate(foes.creatures) if foe.hp}
    blows = {
        slot: [attack * type_multiplier(ally, foe.elements, rules, own.bonds, foes.bonds) for ally, attack in allies]
        for slot, foe in targets.items()
    }
    unguided = sum(map(max, zip(*(blows[slot] for slot, foe in targets.items() if not foe.covered), strict=True)))
    worth = {}
    for slot, foe in targets.items():
        dealt = sum(blows[slot]) * rules.focus_factor * (rules.cover_factor if foe.covered else 1)
        if dealt >= LEAST_YIELD * unguided:
            threat = max(type_multiplier(foe.elements, ally, rules, foes.bonds, own.bonds) for ally, _ in allies)
            worth[slot] = threat * dealt / _cells(foe)
    return max(worth, key=worth.__getitem__, default=None)


def _cells(creature: CreatureView) -> int:
    """HP as coarsely as its bar shows it."""
    return max(1, round(BAR_CELLS * creature.hp / creature.max_hp))
