"""A good player of formation, who knows the chart and their own team and sees only the frame."""

import functools
import math
from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.elements import Element
from engine.combat.formation.bonds import Bond
from engine.combat.formation.formula import type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import FOR_ALLIES, WOUND_UP, SkillKind, power_of
from engine.combat.formation.view import BAR_CELLS, FOCUS, HOLD, SKILL, CreatureView, FormationView
from engine.combat.setup import Side

REACTION_MS = 1400
"""To pick a target and press a skill, on a slow connection."""
CALL_AHEAD_MS = 3600
"""Over a frame and a reaction, so that lag delays no skill."""
FOLLOW_UP_MS = 4000
STILL_GUARDS, WILL_GUARD = 0.9, 0.55
"""The odds that a wind-up meets a guard: on a foe that guards now, and on one whose skill will be ready in time."""
LEAST_SHARE = 0.3
"""A wind-up that is likely to be worth less than this share of itself is held."""
COST_OF_HOLDING = 0.3
"""As a share of the held skill."""
SUPPORT_WORTH, STUN_WORTH, WEAKNESS_WORTH = 1.5, 1.0, 0.5
STUN_PATIENCE = 1.6
"""The overcharge up to which a stun waits for a wind-up to break."""
KEEP_AIM, KEEP_FOCUS = 1.3, 1.1
"""How much better another target must be, since a change costs a press and turns every plain attack."""


def skilled(view: FormationView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    return _Reading(view, side, team).presses()


@functools.lru_cache(maxsize=256)
def _chart(
    ours: tuple[tuple[Element, ...], ...],
    theirs: tuple[tuple[Element, ...], ...],
    rules: FormationParameters,
    own_bonds: frozenset[Bond],
    foe_bonds: frozenset[Bond],
) -> list[list[float]]:
    return [[type_multiplier(each, foe, rules, own_bonds, foe_bonds) for foe in theirs] for each in ours]


class _Reading:
    """One frame, and what to make of it. Allies and foes are those standing, by slot."""

    def __init__(self, view: FormationView, side: int, team: Side) -> None:
        own, foes = view.teams[side], view.teams[1 - side]
        self.rules, self.focus = view.rules, own.focus
        self.allies = {slot: each for slot, each in enumerate(own.creatures) if each.hp}
        self.foes = {slot: each for slot, each in enumerate(foes.creatures) if each.hp}
        ours, theirs = (tuple(each.elements for each in party.creatures) for party in (own, foes))
        self.dealt = _chart(ours, theirs, view.rules, frozenset(own.bonds), frozenset(foes.bonds))
        self.taken = _chart(theirs, ours, view.rules, frozenset(foes.bonds), frozenset(own.bonds))
        self.attacks = [max(each.stats.attack, each.stats.sp_attack) for each in team.fighters]
        # The harm that each foe does, for the time it takes to fell.
        self.priority = {
            slot: math.sqrt(sum(self.taken[slot][ally] for ally in self.allies)) / _cells(foe)
            for slot, foe in self.foes.items()
        }

    def presses(self) -> list[str]:
        for slot, each in self.allies.items():
            if each.called and each.ready_in > REACTION_MS and self._should_guard(slot):
                return [f"{HOLD}{slot}"]
        free = {slot: each for slot, each in self.allies.items() if not (each.called or each.lands_in)}
        if presses := self._break_a_windup([slot for slot, each in free.items() if not each.ready_in]):
            return presses
        for slot, each in free.items():
            if each.ready_in <= CALL_AHEAD_MS and not self._should_guard(slot) and (presses := self._use(slot)):
                return presses
        best = self._best_focus()
        if best != self.focus:
            return [FOCUS if best is None else f"{FOCUS}{best}"]
        if not any(each.steered for each in self.allies.values()):  # any press stops the standing orders
            return [FOCUS if best is not None else f"{FOCUS}{next(iter(self.foes))}"]
        return []

    def _break_a_windup(self, ready: Sequence[int]) -> list[str]:
        stunners = [slot for slot in ready if self.allies[slot].skill is SkillKind.STUN]
        breakable = [slot for slot, foe in self.foes.items() if foe.lands_in > REACTION_MS and not foe.immune]
        if not (stunners and breakable):
            return []
        foe = max(breakable, key=self._danger)
        stunner = min(stunners, key=lambda slot: (self._incoming(slot), -self.dealt[slot][foe]))
        return self._aimed(stunner, foe) if self._danger(foe) > self._incoming(stunner) else []

    def _danger(self, index: int) -> float:
        foe = self.foes[index]
        return power_of(foe.skill, self.rules) * sum(
            self.taken[index][slot] * (self.rules.guard_factor if ally.guarding else 1)
            for slot, ally in self.allies.items()
            if foe.target in (slot, None)
        )

    def _incoming(self, slot: int) -> float:
        """The wind-ups that it would meet by staying on guard."""
        ally = self.allies[slot]
        if ally.weakened:
            return 0
        return sum(
            power_of(foe.skill, self.rules) * self.taken[index][slot]
            for index, foe in self.foes.items()
            if ally.ready_in < foe.lands_in
            and (ally.ready_in or foe.lands_in < ally.guarding)
            and foe.target in (slot, None)
        )

    def _should_guard(self, slot: int) -> bool:
        kind, incoming = self.allies[slot].skill, self._incoming(slot)
        if kind in FOR_ALLIES:
            return incoming > SUPPORT_WORTH
        edges = [self.dealt[slot][foe] for foe in self.foes]
        worth = power_of(kind, self.rules) * (sum(edges) if kind is SkillKind.SWEEP else max(edges))
        return incoming > COST_OF_HOLDING * worth

    def _use(self, slot: int) -> list[str]:
        """The presses that use a ready skill, if it has a good use now."""
        call = [f"{SKILL}{slot}"]
        match self.allies[slot].skill:
            case SkillKind.HEAL:
                return call if any(_cells(each) < BAR_CELLS for each in self.allies.values()) else []
            case SkillKind.SHIELD:
                return call
            case SkillKind.SWEEP:
                gain = sum(self.dealt[slot][foe] * (self._share(slot, foe) - LEAST_SHARE) for foe in self.foes)
                return call if gain > 0 else []
            case SkillKind.STUN:
                return self._use_stun(slot)
        best = self._best_target(slot)
        return self._aimed(slot, best) if self._share(slot, best) >= LEAST_SHARE else []

    def _use_stun(self, slot: int) -> list[str]:
        """Just before an ally's wind-up lands; or, with none of the foe's to wait for, at once."""
        for ally in self.allies.values():
            if REACTION_MS < ally.lands_in - self.allies[slot].ready_in <= FOLLOW_UP_MS and ally.target is not None:
                foe = self.foes[ally.target]
                if not (foe.immune or foe.guarding or foe.weakened):
                    return self._aimed(slot, ally.target)
        breakable = any(foe.skill in WOUND_UP and (foe.guarding or not foe.immune) for foe in self.foes.values())
        if breakable and self.allies[slot].overcharge < STUN_PATIENCE:
            return []
        return self._aimed(slot, self._best_target(slot))

    def _share(self, slot: int, index: int) -> float:
        """The share of itself that a wind-up begun now is likely to be worth against that foe, less any recoil."""
        foe, rules = self.foes[index], self.rules
        if foe.weakened:
            return rules.follow_up_factor
        lands_in = self.allies[slot].ready_in + 1000 * rules.windup_seconds
        soon = 0 < foe.ready_in < max(lands_in, REACTION_MS + 1000 * rules.windup_seconds) and not foe.lands_in
        odds = STILL_GUARDS if foe.guarding > lands_in else WILL_GUARD if soon else 0
        return 1 - odds * (1 - rules.guard_factor + rules.recoil_factor)

    def _best_target(self, slot: int) -> int:
        ally = self.allies[slot]

        def worth(index: int) -> float:
            foe, value = self.foes[index], self.dealt[slot][index]
            if ally.skill is not SkillKind.STUN:
                value *= self._share(slot, index)
                value += WEAKNESS_WORTH * (ally.skill is SkillKind.WEAKEN and not foe.weakened)
            elif foe.guarding:
                value *= self.rules.guard_factor
            elif not foe.immune:
                value += STUN_WORTH
            return value * self.priority[index] * (KEEP_AIM if index == ally.target else 1)

        return max(self.foes, key=worth)

    def _aimed(self, slot: int, foe: int) -> list[str]:
        return [*([] if foe == self.allies[slot].target else [f"{FOCUS}{foe}"]), f"{SKILL}{slot}"]

    def _best_focus(self) -> int | None:
        """The foe of the highest priority, if ganging up on it deals as much as the team would unguided."""
        rules = self.rules
        exposed = [slot for slot, foe in self.foes.items() if not foe.covered]
        unguided = sum(self.attacks[ally] * max(self.dealt[ally][slot] for slot in exposed) for ally in self.allies)
        worth = {}
        for slot, foe in self.foes.items():
            dealt = sum(self.attacks[ally] * self.dealt[ally][slot] for ally in self.allies)
            dealt *= rules.focus_factor * (rules.cover_factor if foe.covered else 1)
            if dealt >= unguided:
                worth[slot] = dealt * self.priority[slot] * (KEEP_FOCUS if slot == self.focus else 1)
        return max(worth, key=worth.__getitem__, default=None)


def _cells(creature: CreatureView) -> int:
    """HP as coarsely as its bar shows it."""
    return math.ceil(BAR_CELLS * creature.hp / creature.max_hp)
