"""The flow of a formation battle: who acts when, on whom, and what a hit or a skill does."""

from array import array
from collections.abc import Sequence
from statistics import fmean

from engine.combat.dice import Dice, between, pick
from engine.combat.events import Emit, Event, Kind, also_into
from engine.combat.formation.formula import damage, overcharge, type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import FOR_ALLIES, WOUND_UP, SkillKind, power_of
from engine.combat.formation.state import Creature, Team
from engine.combat.formation.traits import FormationHooks
from engine.combat.formation.view import FOCUS, HOLD, SKILL, FormationView, look_at
from engine.combat.interface import NEVER, Outcome, Vitals
from engine.combat.rounding import round_half_up
from engine.combat.setup import Setup

OPENING_MS = 3000
"""Time to read the ring and pick a focus before the first blow."""
RETRY_MS = 1000
NOTICE_MS = 3000
"""The least warning that a wind-up gives its new target, when the first has fallen."""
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
        self.hooks = FormationHooks(self.teams, emit, self._schedule, self._stun)
        self._seats = setup.seats
        self._spread = round(1000 * rules.variance)
        self._standing = [each for team in self.teams for each in team.standing]
        for own, foes in (self.teams, self.teams[::-1]):
            for each in own.creatures:
                edges = [
                    type_multiplier(each.fighter.elements, foe.fighter.elements, rules, own.bonds, foes.bonds)
                    for foe in foes.creatures
                ]
                each.edges = array("d", edges)  # half the size of a list of floats
                emit(Event(0, Kind.ENTER, each.side, each.index, "", each.max_hp, each.hp))
        for each in self._standing:
            each.attack_at = OPENING_MS + BEAT_MS * between(dice, 0, each.interval // BEAT_MS)
            self._recharge(each, 0)
            self.hooks.entered(each)
        self._check_end(0)
        if self.outcome is None:
            self.hooks.resolve(0)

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
                (self._land if creature.winding else self._consider_skill)(creature, now)
            else:
                self.moves += 1
                creature.attack_at = now + creature.interval
                self._hit(creature, self._attack_target(creature), now)
            if self.hooks.due and self.outcome is None:
                self.hooks.resolve(now)

    def act(self, now: int, side: int, action: str) -> bool:
        if action not in self.actions(side):
            return False
        team, slot = self.teams[side], action[1:]
        if action[0] == FOCUS:
            team.focus = self.teams[1 - side].creatures[int(slot)] if slot else None
        else:
            creature = team.creatures[int(slot)]
            creature.called, creature.answer = action[0] == SKILL, []
            creature.focus = team.focus if creature.called else None
        for each in self._steered_by(side, action):
            each.steered_at = now
            self._schedule(each, now)
        return True

    def actions(self, side: int) -> Sequence[str]:
        team, foes = self.teams[side], self.teams[1 - side]
        return [
            *(FOCUS if foe is team.focus else f"{FOCUS}{foe.index}" for foe in foes.standing),
            *(f"{HOLD if each.called else SKILL}{each.index}" for each in team.standing if not each.winding),
        ]

    def team(self, side: int) -> Sequence[Creature]:
        return self.teams[side].creatures

    def vitals(self, now: int, side: int) -> Sequence[Vitals]:
        """A status brought from elsewhere does nothing here, and leaves as it came."""
        return [Vitals(each.hp, each.max_hp, each.fighter.status) for each in self.teams[side].creatures]

    def slot_of(self, side: int, action: str) -> int | None:
        return None if action[0] == FOCUS else int(action[1:])

    def view(self, now: int, side: int | None) -> FormationView:
        first, second = self.teams
        teams = (
            look_at(first, second, now, self.rules, own=side == 0),
            look_at(second, first, now, self.rules, own=side == 1),
        )
        return FormationView(self.rules, teams)

    def _steered_by(self, side: int, action: str) -> list[Creature]:
        """The creatures of the seat that pressed. A focus names no creature, so on a shared side it tells of none."""
        slot = self.slot_of(side, action)
        seats = [seat.slots for seat in self._seats if seat.side == side]
        return [
            each
            for each in self.teams[side].standing
            if any(slots is None or (each.index in slots and (slot in slots or len(seats) == 1)) for slots in seats)
        ]

    def _attack_target(self, attacker: Creature) -> Creature:
        return self.teams[attacker.side].target_among(self.teams[1 - attacker.side], attacker)

    def _recharge(self, creature: Creature, now: int) -> None:
        creature.called = creature.winding = False
        creature.aim, creature.focus, creature.overcharge = None, None, 1
        creature.charged_at = now + creature.charge_ms
        self._schedule(creature, now)

    def _schedule(self, creature: Creature, now: int) -> None:
        """Standing orders use a skill as soon as it is ready. For a player who steers, it waits a while."""
        if creature.winding:
            return
        ready_at = max(creature.charged_at, creature.stunned_until)
        if not (creature.called or creature.fighter.orders):
            creature.skill_at = NEVER
        elif creature.called or creature.steered_at is None:
            creature.skill_at = max(now, ready_at)
        else:
            creature.skill_at = max(now, max(ready_at, creature.steered_at) + int(1000 * self.rules.hold_seconds))

    def _consider_skill(self, creature: Creature, now: int) -> None:
        team = self.teams[creature.side]
        kind = team.skill_kind(creature)
        if not creature.called and creature.steered_at is not None:
            self._resume_orders(creature, now)
        if kind is SkillKind.HEAL:
            patient = team.most_hurt()
            if patient.max_hp - patient.hp < self._least_wound(creature, patient):
                creature.skill_at = now + RETRY_MS
                return
        self.moves += 1
        creature.aim = team.skill_target(self.teams[1 - creature.side], creature, now)
        creature.focus, creature.overcharge = team.focus_of(creature), overcharge(now - creature.charged_at, self.rules)
        if kind in WOUND_UP:
            creature.winding, creature.skill_at = True, now + int(1000 * self.rules.windup_seconds)
            self.emit(Event(now, Kind.WINDUP, creature.side, creature.index, creature.skill.move))
        else:
            self._land(creature, now)

    def _least_wound(self, healer: Creature, patient: Creature) -> int:
        return 1 if healer.called else min(self._share(healer, self.rules.heal_percent), patient.max_hp // 2)

    def _resume_orders(self, waited: Creature, now: int) -> None:
        """Its player has left it waiting, so all that they steer go back to standing orders."""
        for each in self._steered_by(waited.side, f"{SKILL}{waited.index}"):
            each.steered_at = None
            self._schedule(each, now)

    def _land(self, creature: Creature, now: int) -> None:
        kind, emit = self.teams[creature.side].skill_kind(creature), self.emit
        if creature.called:
            self.emit = also_into(creature.answer, emit)
        (self._support if kind in FOR_ALLIES else self._assault)(creature, kind, now)
        self.emit = emit
        self.hooks.unleashed(creature, None if kind in FOR_ALLIES else creature.aim)
        creature.immune = False
        self._recharge(creature, now)

    def _share(self, creature: Creature, percent: float) -> int:
        return max(1, round_half_up(creature.max_hp * percent / 100 * creature.skill.weight * creature.overcharge))

    def _support(self, creature: Creature, kind: SkillKind, now: int) -> None:
        team, move = self.teams[creature.side], creature.skill.move
        ally = creature.aim
        assert ally
        if kind is SkillKind.HEAL:
            amount = min(ally.max_hp - ally.hp, self._share(creature, self.rules.heal_percent))
            ally.hp += amount
            team.heals_left -= 1
            self.emit(Event(now, Kind.HEAL, ally.side, ally.index, move, amount, ally.hp))
        else:
            ally.shield = max(ally.shield, self._share(creature, self.rules.shield_percent))
            self.emit(Event(now, Kind.SHIELD, ally.side, ally.index, move, ally.shield))

    def _assault(self, creature: Creature, kind: SkillKind, now: int) -> None:
        rules, skill, foe = self.rules, creature.skill, creature.aim
        for each in [foe] if foe else list(self.teams[1 - creature.side].standing):
            self._hit(creature, each, now, skill.move, power_of(kind, rules) * skill.weight)
        if not (foe and foe.hp):
            return
        if kind is SkillKind.WEAKEN:
            foe.weakened_until = max(foe.weakened_until, now + int(1000 * rules.weaken_seconds * skill.weight))
            self.emit(Event(now, Kind.STATUS, foe.side, foe.index, "weakened", by=creature.index))
        elif kind is SkillKind.STUN and not (foe.immune or foe.guards(now)):
            self._stun(creature, foe, int(1000 * rules.stun_seconds * skill.weight), now)

    def _stun(self, creature: Creature, foe: Creature, length: int, now: int) -> None:
        foe.stunned_until, foe.immune = now + length, True
        foe.attack_at += length
        self.emit(Event(now, Kind.STATUS, foe.side, foe.index, "stunned", by=creature.index))
        if not foe.winding:
            self._schedule(foe, now)
            return
        broken = Event(now, Kind.INTERRUPT, foe.side, foe.index, foe.skill.move, by=creature.index)
        self.emit(broken)
        if foe.called:
            foe.answer.append(broken)
        self._recharge(foe, now)

    def _hit(
        self, attacker: Creature, target: Creature, now: int, move: str = "", power: float = 1, *, pierces: bool = False
    ) -> None:
        """A skill aimed by the focus reaches past the front row, even if the focus moves during its wind-up."""
        rules, foes = self.rules, self.teams[target.side]
        critical = self.dice() < rules.critical_chance
        focused = target is (attacker.focus if move else self.teams[attacker.side].focus)
        guarded = bool(move) and not pierces and target.guards(now)
        terms = (
            attacker.attack,
            target.fighter.stats[attacker.defense_stat],
            rules.critical if critical else 1,
            between(self.dice, 1000 - self._spread, 1000 + self._spread),
            round(power, 4),
            rules.focus_factor if focused else 1,
            rules.cover_factor if foes.covers(target) and not (move and focused) else 1,
            rules.weaken_factor if now < attacker.weakened_until else 1,
            rules.guard_factor if guarded else 1,
            rules.follow_up_factor if move and attacker.winding and target.is_open(now) else 1,
            attacker.overcharge if move else 1,
        )
        edge = attacker.edges[target.index]
        amount = damage(terms, edge)
        absorbed = min(target.shield, amount - 1)
        target.shield -= absorbed
        amount -= absorbed
        target.hp = target.hp - amount if target.hp > amount else self.hooks.overwhelmed(target, attacker)
        if attacker.counts_hits:
            self.hooks.dealt(attacker, target)
        if target.hp < target.alert_below:
            self.hooks.taken(target, attacker, bool(move))
        kind = Kind.CRITICAL if critical else Kind.HIT
        hit = Event(now, kind, target.side, target.index, move, amount, target.hp, attacker.index, edge, terms)
        self.emit(hit)
        if guarded and attacker.winding:
            self._recoil(attacker, (amount + absorbed) / rules.guard_factor, now)
        if not target.hp:
            target.felled_by = hit
            self._fall(target, now)

    def _recoil(self, attacker: Creature, blow: float, now: int) -> None:
        """Never lethal, so that every knockout is somebody's hit."""
        if amount := min(attacker.hp - 1, round_half_up(blow * self.rules.recoil_factor)):
            attacker.hp -= amount
            self.emit(Event(now, Kind.HURT, attacker.side, attacker.index, "recoil", amount, attacker.hp))

    def _fall(self, creature: Creature, now: int) -> None:
        self.emit(Event(now, Kind.FAINT, creature.side, creature.index))
        self.hooks.fell(creature)
        self._standing.remove(creature)
        self.teams[creature.side].standing.remove(creature)
        if (foes := self.teams[1 - creature.side]).focus is creature:
            foes.focus = None
        self._check_end(now)
        for each in foes.standing:
            if each.winding and each.aim is creature and not self.outcome:
                each.aim, each.focus = foes.target_among(self.teams[creature.side], each), foes.focus
                each.skill_at = max(each.skill_at, now + min(NOTICE_MS, int(1000 * self.rules.windup_seconds)))

    def _check_end(self, now: int) -> None:
        left = [side for side, team in enumerate(self.teams) if team.standing]
        if len(left) < 2:
            self.outcome = Outcome(now, left[0] if left else None, "knockout")
