"""The flow of a raid. The raiders fight as in any formation battle; the boss follows its rotation."""

from collections.abc import Sequence

from engine.combat.dice import Dice, pick
from engine.combat.events import Emit, Event, Kind
from engine.combat.formation.raid.boss import BREAKERS, POWERS, BossMove, boss_of, evened, points
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.ring import OPENING_MS, FormationRing
from engine.combat.formation.skills import WOUND_UP, SkillKind
from engine.combat.formation.state import Creature
from engine.combat.formation.view import HOLD, SKILL, look_at
from engine.combat.interface import LEAVE, Outcome
from engine.combat.rounding import round_half_up
from engine.combat.setup import Setup


class RaidRing(FormationRing):
    def __init__(self, setup: Setup, dice: Dice, emit: Emit) -> None:
        self.plan = boss_of(setup)
        self._turn = 0
        self._given: dict[int, int] = {}
        self._left: set[int] = set()
        self._broke: BossMove | None = None
        super().__init__(setup, dice, emit)
        self.raiders, self.boss = self.teams[0], self.teams[1].creatures[0]
        for each in self.raiders.creatures:
            each.edges = [evened(each.edges[0])]
        self.boss.edges = [1.0] * len(self.raiders.creatures)
        self.boss.immune = True  # only a break stuns it
        self.boss.skill_at = OPENING_MS + self.plan.rest_ms

    def act(self, now: int, side: int, action: str) -> bool:
        if side or not (action.startswith(LEAVE) or action in self.actions(side)):
            return False
        if action.startswith(LEAVE):
            self._leave(self.raiders.creatures[int(action.removeprefix(LEAVE))], now)
            return True
        creature = self.raiders.creatures[int(action[1:])]
        creature.steered_at = now
        if not creature.winding:
            creature.called, creature.answer = action[0] == SKILL, []
            self._schedule(creature, now)
        return True

    def actions(self, side: int) -> Sequence[str]:
        """There is no focus to pick. A hold is always taken: it ends standing orders, or puts off their return."""
        standing = () if side else self.raiders.standing
        return [
            *(f"{SKILL}{each.index}" for each in standing if not (each.called or each.winding)),
            *(f"{HOLD}{each.index}" for each in standing),
        ]

    def view(self, now: int, side: int | None) -> RaidView:  # type: ignore[override]  # the type picks the painter
        boss, (first, second) = self.boss, self.teams
        windup_ms = int(1000 * self.rules.windup_seconds)
        return RaidView(
            rules=self.rules,
            teams=(
                look_at(first, second, now, self.rules, own=True),
                look_at(second, first, now, self.rules, own=False),
            ),
            move=self._move(),
            lands_in=boss.skill_at - now if boss.winding else 0,
            announced_in=0 if boss.winding else boss.skill_at - now,
            target=boss.aim.index if boss.aim else None,
            given=dict(self._given),
            needed=self._needed(),
            broke=self._broke if now < boss.stunned_until else None,
            warning_ms=self.plan.warning_ms,
            beat_ms=self.plan.warning_ms + self.plan.rest_ms,
            cycles=[each.charge_ms + windup_ms * (first.skill_kind(each) in WOUND_UP) for each in first.creatures],
        )

    def _move(self) -> BossMove:
        return self.plan.rotation[self._turn % len(self.plan.rotation)]

    def _needed(self) -> int:
        """A point for each raider that stands, so that any team can break any move."""
        return len({*self._given, *(each.index for each in self.raiders.standing)})

    def _members(self) -> list[Creature]:
        return [each for each in self.teams[0].standing if each.index < self.plan.members]

    def _leave(self, creature: Creature, now: int) -> None:
        creature.steered_at = None
        self._schedule(creature, now)
        self._left.add(creature.index)
        if self._left >= set(range(self.plan.members)):
            self.outcome = Outcome(now, 1, "forfeit")

    def _recharge(self, creature: Creature, now: int) -> None:
        if not creature.side:
            super()._recharge(creature, now)

    def _consider_skill(self, creature: Creature, now: int) -> None:
        if creature is self.boss:
            self._announce(now)
            return
        kind, moves = self.raiders.skill_kind(creature), self.moves
        super()._consider_skill(creature, now)
        used = self.moves > moves
        if used and self.boss.winding and not self.outcome and (worth := points(kind, self._move())):
            self._given[creature.index] = worth
            self._break_if_answered(creature, now)

    def _least_wound(self, healer: Creature, patient: Creature) -> int:
        """A called heal goes even with nobody hurt, since it counts towards a break."""
        return 0 if healer.called else super()._least_wound(healer, patient)

    def _support(self, creature: Creature, kind: SkillKind, now: int) -> None:
        """A shield covers the whole team, unless one of them is about to be crushed: that one then gets it all."""
        if kind is SkillKind.HEAL:
            super()._support(creature, kind, now)
            return
        covered = [self.boss.aim] if self.boss.aim else self.raiders.standing
        amount = max(1, self._share(creature, self.rules.shield_percent) // len(covered))
        for each in covered:
            each.shield = max(each.shield, amount)
            self.emit(Event(now, Kind.SHIELD, 0, each.index, creature.skill.move, each.shield))

    def _announce(self, now: int) -> None:
        boss, move = self.boss, self._move()
        self.moves += 1
        boss.winding, boss.skill_at = True, now + self.plan.warning_ms
        boss.aim = pick(self.dice, self.raiders.standing) if move is BossMove.CRUSH else None
        self.emit(Event(now, Kind.WINDUP, 1, 0, move.ref))

    def _break_if_answered(self, by: Creature, now: int) -> None:
        if not self._given or sum(self._given.values()) < self._needed():
            return
        boss, self._broke = self.boss, self._move()
        boss.stunned_until = now + self.plan.stagger_ms
        boss.attack_at += self.plan.stagger_ms
        self.emit(Event(now, Kind.INTERRUPT, 1, 0, self._broke.ref, by=by.index))
        self._rest()

    def _rest(self) -> None:
        """From when the move was due, broken or not: the beat never changes, so skills have time to charge."""
        boss = self.boss
        boss.winding, boss.aim, boss.skill_at = False, None, boss.skill_at + self.plan.rest_ms
        self._turn, self._given = self._turn + 1, {}

    def _land(self, creature: Creature, now: int) -> None:
        boss, move = self.boss, self._move()
        if creature is not boss:
            super()._land(creature, now)
            return
        self._given = {}
        if move is BossMove.MEND:
            amount = min(boss.max_hp - boss.hp, round_half_up(boss.max_hp * self.plan.mend_percent / 100))
            boss.hp += amount
            self.emit(Event(now, Kind.HEAL, 1, 0, move.ref, amount, boss.hp))
        else:
            power = POWERS[move] * (1 + self._turn * self.plan.fury_percent / 100)
            for each in [boss.aim] if boss.aim else list(self.raiders.standing):
                if each.hp:
                    self._hit(boss, each, now, move.ref, power, pierces=move in BREAKERS)
        if move is BossMove.BLIGHT:
            for each in self.raiders.standing:
                each.weakened_until = now + int(1000 * self.rules.weaken_seconds)
                self.emit(Event(now, Kind.STATUS, 0, each.index, "weakened", by=0))
        self._rest()

    def _attack_target(self, attacker: Creature) -> Creature:
        return pick(self.dice, self.raiders.standing) if attacker is self.boss else self.boss

    def _fall(self, creature: Creature, now: int) -> None:
        """A Crush whose target has fallen comes to nothing, and fewer raiders need fewer points."""
        aimed, self.boss.aim = self.boss.aim, None
        super()._fall(creature, now)
        self.boss.aim = aimed
        if self.outcome:
            return
        if aimed is creature and now < self.boss.skill_at:
            self._rest()
        self._break_if_answered(creature, now)

    def _check_end(self, now: int) -> None:
        if not self.teams[1].standing:
            self.outcome = Outcome(now, 0, "knockout")
        elif not self._members():
            self.outcome = Outcome(now, 1, "knockout")
