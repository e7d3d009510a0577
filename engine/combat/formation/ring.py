"""The flow of a formation battle: who acts when, on whom, and what a hit or a skill does."""

from collections.abc import Sequence
from statistics import fmean

from engine.combat.dice import Dice, between, pick
from engine.combat.events import Emit, Event, Kind, also_into
from engine.combat.formation.formula import damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.state import Creature, Team
from engine.combat.formation.view import FOCUS, SKILL, FormationView, look_at
from engine.combat.interface import NEVER, Outcome, Vitals
from engine.combat.rounding import round_half_up
from engine.combat.setup import Setup

OPENING_MS = 3000
"""Time to read the ring and pick a focus before the first blow."""
RETRY_MS = 1000
BEAT_MS = 100
"""Each creature's first attack is offset by a rolled number of these, so that the sides do not strike in step."""


class FormationRing:
    def __init__(self, setup: Setup, dice: Dice, emit: Emit) -> None:
        assert isinstance(setup.parameters, FormationParameters)
        self.rules = rules = setup.parameters
        self.dice, self.emit = dice, emit
        self.outcome: Outcome | None = None
        self.moves = 0
        speed = fmean(each.stats.speed for side in setup.sides for each in side.fighters)
        self.teams = (Team(0, setup.sides[0], speed, rules), Team(1, setup.sides[1], speed, rules))
        self._spread = round(1000 * rules.variance)
        self._standing = [each for team in self.teams for each in team.standing]
        for own, foes in (self.teams, self.teams[::-1]):
            for each in own.creatures:
                each.edges = [
                    type_multiplier(each.fighter.elements, foe.fighter.elements, rules, own.bonds, foes.bonds)
                    for foe in foes.creatures
                ]
                emit(Event(0, Kind.ENTER, each.side, each.index, "", each.max_hp, each.hp))
        for each in self._standing:
            each.attack_at = OPENING_MS + BEAT_MS * between(dice, 0, each.interval // BEAT_MS)
            self._recharge(each, 0)
        self._check_end(0)

    def run(self, until: int) -> None:
        while self.outcome is None:
            due = [each.attack_at if each.attack_at < each.skill_at else each.skill_at for each in self._standing]
            now = min(due)
            if now > until:
                return
            if due.count(now) == 1:
                creature = self._standing[due.index(now)]
            else:
                creature = pick(self.dice, [each for each, at in zip(self._standing, due, strict=True) if at == now])
            if creature.skill_at == now:
                self._consider_skill(creature, now)
            else:
                self.moves += 1
                creature.attack_at = now + creature.interval
                self._hit(creature, self._target_of(creature), now)

    def act(self, now: int, side: int, action: str) -> bool:
        if action not in self.actions(side):
            return False
        team, slot = self.teams[side], action[1:]
        if action[0] == FOCUS:
            team.focus = self.teams[1 - side].creatures[int(slot)] if slot else None
        else:
            creature = team.creatures[int(slot)]
            creature.called, creature.answer = True, []
            creature.skill_at = max(now, creature.charged_at, creature.stunned_until)
        return True

    def actions(self, side: int) -> Sequence[str]:
        team, foes = self.teams[side], self.teams[1 - side]
        return [
            *(FOCUS if foe is team.focus else f"{FOCUS}{foe.index}" for foe in foes.standing),
            *(f"{SKILL}{each.index}" for each in team.standing if not each.called),
        ]

    def vitals(self, now: int, side: int) -> Sequence[Vitals]:
        """A status brought from elsewhere does nothing here, and leaves as it came."""
        return [Vitals(each.hp, each.max_hp, each.fighter.status) for each in self.teams[side].creatures]

    def slot_of(self, side: int, action: str) -> int | None:
        return int(action[1:]) if action[0] == SKILL else None

    def view(self, now: int, side: int | None) -> FormationView:
        first, second = self.teams
        return FormationView(
            self.rules, (look_at(first, second, now, own=side == 0), look_at(second, first, now, own=side == 1))
        )

    def _target_of(self, creature: Creature) -> Creature:
        return self.teams[creature.side].target_among(self.teams[1 - creature.side], creature)

    def _recharge(self, creature: Creature, now: int) -> None:
        """Standing orders leave a charged skill in the player's hands for a while. With none, it waits for a press."""
        creature.called = False
        creature.charged_at = now + creature.charge_ms
        hold = int(1000 * self.rules.hold_seconds)
        creature.skill_at = creature.charged_at + hold if creature.fighter.orders else NEVER

    def _consider_skill(self, creature: Creature, now: int) -> None:
        team = self.teams[creature.side]
        kind = team.skill_kind(creature)
        if kind is SkillKind.HEAL:
            patient = team.most_hurt()
            least = 1 if creature.called else min(self._share(creature, self.rules.heal_percent), patient.max_hp // 2)
            if patient.max_hp - patient.hp < least:
                creature.skill_at = now + RETRY_MS
                return
        self.moves += 1
        emit = self.emit
        if creature.called:
            self.emit = also_into(creature.answer, emit)
        if kind in (SkillKind.HEAL, SkillKind.SHIELD):
            self._support(creature, kind, now)
        else:
            self._assault(creature, kind, now)
        self.emit = emit
        self._recharge(creature, now)

    def _share(self, creature: Creature, percent: float) -> int:
        return max(1, round_half_up(creature.max_hp * percent / 100 * creature.skill.weight))

    def _support(self, creature: Creature, kind: SkillKind, now: int) -> None:
        team, move = self.teams[creature.side], creature.skill.move
        ally = team.most_hurt()
        if kind is SkillKind.HEAL:
            amount = min(ally.max_hp - ally.hp, self._share(creature, self.rules.heal_percent))
            ally.hp += amount
            team.heals_left -= 1
            self.emit(Event(now, Kind.HEAL, ally.side, ally.index, move, amount, ally.hp))
        else:
            ally.shield = max(ally.shield, self._share(creature, self.rules.shield_percent))
            self.emit(Event(now, Kind.SHIELD, ally.side, ally.index, move, ally.shield))

    def _assault(self, creature: Creature, kind: SkillKind, now: int) -> None:
        rules, skill = self.rules, creature.skill
        if kind is SkillKind.SWEEP:
            for foe in list(self.teams[1 - creature.side].standing):
                self._hit(creature, foe, now, skill.move, rules.sweep_power * skill.weight)
            return
        foe = self._target_of(creature)
        self._hit(
            creature, foe, now, skill.move, skill.weight * (rules.strike_power if kind is SkillKind.STRIKE else 1)
        )
        if foe.hp and kind is SkillKind.WEAKEN:
            foe.weakened_until = max(foe.weakened_until, now + int(1000 * rules.weaken_seconds * skill.weight))
            self.emit(Event(now, Kind.STATUS, foe.side, foe.index, "weakened", by=creature.index))
        elif foe.hp and kind is SkillKind.STUN and now >= foe.immune_until:
            length = int(1000 * rules.stun_seconds * skill.weight)
            foe.stunned_until, foe.immune_until = now + length, now + 2 * length
            foe.attack_at += length
            foe.skill_at = max(foe.skill_at, foe.stunned_until)
            self.emit(Event(now, Kind.STATUS, foe.side, foe.index, "stunned", by=creature.index))

    def _hit(self, attacker: Creature, target: Creature, now: int, move: str = "", power: float = 1) -> None:
        """A skill aimed by the focus reaches past the front row."""
        rules, foes = self.rules, self.teams[target.side]
        critical = self.dice() < rules.critical_chance
        focused = target is self.teams[attacker.side].focus
        terms = (
            attacker.attack,
            target.fighter.stats[attacker.defense_stat],
            rules.critical if critical else 1,
            between(self.dice, 1000 - self._spread, 1000 + self._spread),
            round(power, 4),
            rules.focus_factor if focused else 1,
            rules.cover_factor if foes.covers(target) and not (move and focused) else 1,
            rules.weaken_factor if now < attacker.weakened_until else 1,
        )
        edge = attacker.edges[target.index]
        amount = damage(terms, edge)
        absorbed = min(target.shield, amount - 1)
        target.shield -= absorbed
        amount -= absorbed
        target.hp = max(0, target.hp - amount)
        kind = Kind.CRITICAL if critical else Kind.HIT
        self.emit(Event(now, kind, target.side, target.index, move, amount, target.hp, attacker.index, edge, terms))
        if not target.hp:
            self._fall(target, now)

    def _fall(self, creature: Creature, now: int) -> None:
        self.emit(Event(now, Kind.FAINT, creature.side, creature.index))
        self._standing.remove(creature)
        self.teams[creature.side].standing.remove(creature)
        if (foes := self.teams[1 - creature.side]).focus is creature:
            foes.focus = None
        self._check_end(now)

    def _check_end(self, now: int) -> None:
        left = [side for side, team in enumerate(self.teams) if team.standing]
        if len(left) < 2:
            self.outcome = Outcome(now, left[0] if left else None, "knockout")
