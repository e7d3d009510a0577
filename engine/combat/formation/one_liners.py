"""Ways to play formation that fit in a sentence."""

from collections.abc import Callable, Sequence

from engine.combat.dice import Dice
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.view import FOCUS, SKILL, CreatureView, FormationView, TeamView
from engine.combat.interface import Policy
from engine.combat.setup import Side

Habit = Callable[[TeamView, TeamView], list[str]]
"""Given its own team and the foes, the presses to make."""


def mash(own: TeamView, foes: TeamView) -> list[str]:
    """Press every skill, always."""
    return calls(own, lambda slot, each: True)


def focus(own: TeamView, foes: TeamView) -> list[str]:
    """Focus the foe that takes the most, and press every skill."""
    return aim(own, foes, lambda foe: foe.edge * (0.7 if foe.covered else 1)) + mash(own, foes)


def weakest(own: TeamView, foes: TeamView) -> list[str]:
    """Focus the foe with the least HP, and press every skill."""
    return aim(own, foes, lambda foe: -foe.hp / foe.max_hp) + mash(own, foes)


def volley(own: TeamView, foes: TeamView) -> list[str]:
    """Hold every skill until all are ready, then release them together."""
    if any(each.hp and each.ready_in for each in own.creatures):
        return hold(own, foes)
    return mash(own, foes)


def overcharge(own: TeamView, foes: TeamView) -> list[str]:
    """Use each skill once it has grown by half."""
    if not any(each.steered for each in own.creatures):
        return hold(own, foes)
    return calls(own, lambda slot, each: each.overcharge >= 1.5)


def hold(own: TeamView, foes: TeamView) -> list[str]:
    """Hold every skill for ever, by tapping a focus on and off."""
    slot = next(slot for slot, foe in enumerate(foes.creatures) if foe.hp)
    waiting = any(each.hp and each.ready_in <= 2000 for each in own.creatures)
    return [f"{FOCUS}{slot}", FOCUS] if waiting else []


def stall(own: TeamView, foes: TeamView) -> list[str]:
    """Hold every skill when ahead, and press every skill when not."""
    return (hold if health(own) > health(foes) else mash)(own, foes)


def guard(own: TeamView, foes: TeamView) -> list[str]:
    """Press every ready skill, except those of creatures that a wind-up is aimed at."""
    aimed_at = {foe.target for foe in foes.creatures if foe.lands_in}
    if not any(each.steered for each in own.creatures):
        return hold(own, foes)
    return calls(own, lambda slot, each: each.ready_in <= 1000 and slot not in aimed_at)


def interrupt(own: TeamView, foes: TeamView) -> list[str]:
    """Keep stuns for wind-ups, and press every other skill."""
    winding = [slot for slot, foe in enumerate(foes.creatures) if foe.lands_in > 1000 and not foe.immune]
    stuns = calls(own, lambda slot, each: each.skill is SkillKind.STUN and not each.ready_in)
    if winding and stuns:
        return [f"{FOCUS}{winding[0]}", stuns[0], FOCUS]
    return calls(own, lambda slot, each: each.skill is not SkillKind.STUN)


def punish(own: TeamView, foes: TeamView) -> list[str]:
    """Focus a stunned or weakened foe, else the one that takes the most and is off guard, and press every skill."""
    return aim(own, foes, lambda foe: 100 * (foe.stunned or foe.weakened) - 10 * bool(foe.guarding) + foe.edge) + mash(
        own, foes
    )


def calls(own: TeamView, wanted: Callable[[int, CreatureView], bool]) -> list[str]:
    return [
        f"{SKILL}{slot}"
        for slot, each in enumerate(own.creatures)
        if each.hp and not (each.called or each.lands_in) and wanted(slot, each)
    ]


def aim(own: TeamView, foes: TeamView, score: Callable[[CreatureView], float]) -> list[str]:
    best = max(
        (slot for slot, foe in enumerate(foes.creatures) if foe.hp), key=lambda slot: score(foes.creatures[slot])
    )
    return [] if best == own.focus else [f"{FOCUS}{best}"]


def health(team: TeamView) -> float:
    return sum(each.hp for each in team.creatures) / sum(each.max_hp for each in team.creatures)


def _policy(habit: Habit) -> Policy[FormationView]:
    def decide(view: FormationView, side: int, team: Side, dice: Dice) -> Sequence[str]:
        return habit(view.teams[side], view.teams[1 - side])

    return decide


ONE_LINERS = {
    habit.__name__: _policy(habit)
    for habit in (mash, focus, weakest, volley, overcharge, hold, stall, guard, interrupt, punish)
}
