"""The flow of a tempo battle: who acts when, and what a hit does."""

import contextlib
from collections.abc import Iterator, Sequence
from math import floor, sqrt

from engine.combat.dice import Dice
from engine.combat.events import Emit, Event, Kind, also_into, quick_event
from engine.combat.interface import Outcome, Vitals
from engine.combat.rounding import EPSILON, round_half_up
from engine.combat.setup import Setup
from engine.combat.stats import DEFENSE, SP_DEFENSE, SPEED
from engine.combat.tempo.effects import OVER_TIME, TICK_MS, Effects, boosted_power, worth_using
from engine.combat.tempo.formula import STAGE_FACTORS, effectiveness
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import STUNS, Corner, Creature, Press, Slot
from engine.combat.tempo.traits import TempoHooks
from engine.combat.tempo.view import FEINT, GUARD, SWITCH, USE, TempoView, look_at

OPENING_MS = 2000
"""A frame's worth of quiet, so that both players see the ring before anything happens in it."""
ENTRY_MS = 1000
IDLE_MS = 500
STUMBLE_PERCENT = 2
# An enum's members are slow to look up.
_HIT, _CRITICAL, _WINDUP, _MISS, _USE = Kind.HIT, Kind.CRITICAL, Kind.WINDUP, Kind.MISS, Kind.USE
_ENTER, _FAINT = Kind.ENTER, Kind.FAINT
_new_tuple = tuple.__new__


class TempoRing:
    def __init__(self, setup: Setup, dice: Dice, emit: Emit) -> None:
        assert isinstance(setup.parameters, TempoParameters)
        self.rules = rules = setup.parameters
        self.dice, self.emit = dice, emit
        self.effects = Effects(rules, dice, emit)
        self.outcome: Outcome | None = None
        self.moves = 0
        self.corners = (Corner(0, setup.sides[0], rules), Corner(1, setup.sides[1], rules))
        self.hooks = TempoHooks(self.corners, self.effects)
        self._lowest_roll = round(rules.lowest_roll * 1000)
        self._rolls = 1001.0 - self._lowest_roll
        self._scale = rules.damage_scale
        self._arrived: set[Creature] = set()
        for corner in self.corners:
            corner.hold_until(OPENING_MS)
            self._enter(corner, corner.active, 0)
        self.hooks.resolve(0)

    def run(self, until: int) -> None:
        (first, second), hooks = self.corners, self.hooks
        while self.outcome is None:
            # The earliest of each side's three times. Calls to `min` here would cost a tenth of the battle.
            due_first = first.act_at if first.act_at < first.lands_at else first.lands_at
            due_first = first.tick_at if first.tick_at < due_first else due_first
            due_second = second.act_at if second.act_at < second.lands_at else second.lands_at
            due_second = second.tick_at if second.tick_at < due_second else due_second
            now = due_first if due_first < due_second else due_second
            if now > until:
                return
            if due_first < due_second or (due_first == due_second and self.dice() < 0.5):
                own, foe = first, second
            else:
                own, foe = second, first
            if own.tick_at == now:
                self.effects.tick(own, now)
            elif own.winding and own.lands_at == now:
                self._land(own.winding, own, foe, now)
            else:
                self._take_action(own, foe, now)
            if not (own.active.hp and foe.active.hp):
                self._replace_fallen(now)
            if hooks.due and self.outcome is None:
                hooks.resolve(now)
            if first.braced and not second.winding:
                first.braced = False
            if second.braced and not first.winding:
                second.braced = False

    def act(self, now: int, side: int, action: str) -> bool:
        corner, foe = self.corners[side], self.corners[1 - side]
        if action == corner.queued or action not in self.actions(side):
            return False
        corner.press = Press(action, corner.active.slots[int(action[1:])].move if action[0] == USE else None, [])
        if action == FEINT:
            corner.feinting = True
        elif action == GUARD and foe.winding:
            corner.braced = True
        else:
            corner.queued = action
            corner.act_at = max(now, corner.free_at)
        return True

    def actions(self, side: int) -> Sequence[str]:
        corner, foe = self.corners[side], self.corners[1 - side]
        moves = [f"{USE}{index}" for index, slot in enumerate(corner.active.slots) if slot is not corner.winding]
        bench = [f"{SWITCH}{each.index}" for each in corner.team if each.hp and each is not corner.active]
        # One that came too late for the wind-up would be all cost.
        guard = [] if corner.braced or (foe.winding and not corner.guard_ready_by(foe.lands_at)) else [GUARD]
        feint = [FEINT] if corner.winding and not corner.feinting else []
        return [*moves, *guard, *feint, *bench]

    def team(self, side: int) -> Sequence[Creature]:
        return self.corners[side].team

    def vitals(self, now: int, side: int) -> Sequence[Vitals]:
        return [
            Vitals(each.hp, each.max_hp, each.status_at(now) if each in self._arrived else each.fighter.status)
            for each in self.corners[side].team
        ]

    def slot_of(self, side: int, action: str) -> int | None:
        return self.corners[side].active.index

    def view(self, now: int, side: int | None) -> TempoView:
        return TempoView(
            self.rules, (look_at(self.corners[0], now, own=side == 0), look_at(self.corners[1], now, own=side == 1))
        )

    @contextlib.contextmanager
    def _answering(self, press: Press | None) -> Iterator[None]:
        emit = self.emit
        self.emit = self.effects.emit = also_into(press.events, emit) if press else emit
        yield
        self.emit = self.effects.emit = emit

    def _take_action(self, own: Corner, foe: Corner, now: int) -> None:
        """The player's press if it is ready, else the first standing order that is; else wait."""
        wake = now + IDLE_MS
        if own.queued:
            with self._answering(own.press_of(own.queued)):
                ready_at = self._obey(own, foe, now)
            if ready_at <= now:
                return
            wake = min(wake, ready_at)
        for slot in own.active.orders:
            if slot.ready_at > now:
                if slot.ready_at < wake:
                    wake = slot.ready_at
            elif not (own.winding and slot.move.windup_ms) and (
                slot.edge if slot.power else worth_using(slot, own, foe, now)
            ):
                self._use(slot, own, foe, now)
                return
        own.act_at = wake

    def _obey(self, own: Corner, foe: Corner, now: int) -> int:
        """Carry out the queued press if it is ready, and say when it is or was."""
        action, rules = own.queued, self.rules
        if action == GUARD:
            if (ready_at := own.guard_ready_at) <= now:
                own.queued = ""
                self._raise_guard(own, now)
        elif action[0] == SWITCH:
            if (ready_at := own.switch_ready_at) <= now:
                own.switch_ready_at = now + int(1000 * rules.switch_cooldown_seconds)
                self._enter(own, own.team[int(action[1:])], now)
        else:
            slot = own.active.slots[int(action[1:])]
            ready_at = max(slot.ready_at, own.lands_at) if slot.move.windup_ms and own.winding else slot.ready_at
            if ready_at <= now:
                own.queued = ""
                self._use(slot, own, foe, now)
        return ready_at

    def _raise_guard(self, own: Corner, now: int) -> None:
        rules = self.rules
        own.guard_until = now + int(1000 * rules.guard_seconds)
        own.guard_ready_at = now + int(1000 * rules.guard_cooldown_seconds)
        own.paused_until = now + int(1000 * rules.guard_pause_seconds)
        own.hold_until(own.paused_until)
        self.emit(Event(now, Kind.GUARD, own.side, own.active.index))

    def _land(self, slot: Slot, own: Corner, foe: Corner, now: int) -> None:
        """Both secrets come out at once, so that neither side gains by being quick."""
        feint, press = own.feinting, own.press
        own.drop_windup()
        could_guard = foe.guard_ready_by(now)
        if foe.braced and could_guard:
            with self._answering(foe.press_of(GUARD)):
                self._raise_guard(foe, now)
        guarded = now < foe.guard_until
        own.feints = own.feints.after(feint)
        if could_guard or guarded:
            foe.guards = foe.guards.after(guarded)
        if not feint:
            self.hooks.unleashed(own.active, foe.active)
        asked = press and ((feint and press.action == FEINT) or press.began_windup(now - slot.move.windup_ms))
        if not (asked or feint):
            self._resolve(slot, own, foe, now)
            return
        with self._answering(press if asked else None):
            if not feint:
                self._resolve(slot, own, foe, now)
                return
            slot.ready_at = now
            own.act_at = max(now, own.free_at)
            self.emit(Event(now, Kind.FEINT, own.side, own.active.index, slot.move.id))
            if guarded:
                self._break_guard(foe, now)

    def _break_guard(self, corner: Corner, now: int) -> None:
        corner.guard_until = now
        self.emit(broken := Event(now, Kind.BREAK, corner.side, corner.active.index))
        corner.tell_guard(broken)
        if stages := self.rules.guard_break_stages:
            for stat in (DEFENSE, SP_DEFENSE):
                self.effects.shift(corner, stat, -stages, now)

    def _use(self, slot: Slot, own: Corner, foe: Corner, now: int) -> None:
        creature, move = own.active, slot.move
        stage, until = own.stages[SPEED]
        cooldown = creature.cooldown_at(stage, self.rules) if now < until else creature.global_cooldown
        own.free_at = own.act_at = now + cooldown
        if now < creature.status_until:
            if creature.status == "paralysis":
                own.free_at = own.act_at = now + round_half_up(cooldown * self.rules.paralysis_slowdown)
            elif creature.status == "confusion" and self.dice() < self.rules.confusion_chance:
                self.effects.hurt(own, max(1, creature.max_hp * STUMBLE_PERCENT // 100), "confusion", now)
                return
        self.moves += 1
        slot.ready_at = now + move.cooldown_ms
        if slot.is_one_sure_hit:  # as most moves are, so they skip `_resolve`
            dealt = self._hit(slot, own, foe, now)
            if slot.after and slot.edge:
                self.effects.apply(slot, own, foe, now, dealt)
        elif move.windup_ms:
            own.winding, own.lands_at = slot, now + move.windup_ms
            self.emit(quick_event(now, _WINDUP, own.side, creature.index, move.id))
            if foe.queued == GUARD and foe.guard_ready_by(own.lands_at):
                foe.queued, foe.braced = "", True
        else:
            self._resolve(slot, own, foe, now)

    def _resolve(self, slot: Slot, own: Corner, foe: Corner, now: int) -> None:
        move = slot.move
        if move.accuracy < 100 and self.dice() * 100.0 >= move.accuracy:
            self.emit(quick_event(now, _MISS, foe.side, foe.active.index, move.id, 0, -1, own.active.index))
            return
        dealt = 0
        if move.power:
            dealt = self._hit(slot, own, foe, now)
            if not slot.edge:
                return
            hits = 1
            while hits < slot.hits and foe.active.hp:
                dealt += self._hit(slot, own, foe, now)
                hits += 1
        else:
            self.emit(quick_event(now, _USE, own.side, own.active.index, move.id))
        if slot.after:
            self.effects.apply(slot, own, foe, now, dealt)

    def _hit(self, slot: Slot, own: Corner, foe: Corner, now: int) -> int:
        attacker, target, move = own.active, foe.active, slot.move
        dice, emit = self.dice, self.emit
        critical = dice() < slot.critical_chance
        roll = (self._lowest_roll + floor(dice() * self._rolls)) / 1000
        attack: float = slot.attack
        defense: float = target.stats[slot.defense_stat]
        if now < own.staged_until or now < foe.staged_until:  # `formula.staged`, written out
            stage, until = own.stages[slot.attack_stat]
            attack *= STAGE_FACTORS[stage] if now < until and (stage > 0 or not critical) else 1.0
            stage, until = foe.stages[slot.defense_stat]
            defense *= STAGE_FACTORS[stage] if now < until and (stage < 0 or not critical) else 1.0
        power = boosted_power(slot, own, foe, now) if slot.boosts else slot.power
        # `formula.damage`, written out: the calls, and multiplying by 1, would cost a twelfth of the battle.
        product = floor(attacker.might * power * sqrt(attack / defense) / 50.0 + 2.0 + EPSILON) * slot.stab * slot.edge
        critical_factor: float = 1
        burn_factor: float = 1
        if critical:
            product *= (critical_factor := self.rules.critical)
        if now < attacker.status_until and slot.physical and attacker.status == "burn":
            product *= (burn_factor := self.rules.burn_factor)
        amount = (floor(product * roll * self._scale + 0.5 + EPSILON) or 1) if slot.edge else 0
        if (foe.shield or now < foe.guard_until) and amount and not slot.pierce:
            amount = self._soften(amount, slot, foe, now)
        target.hp = hp = target.hp - amount if target.hp > amount else self.hooks.overwhelmed(target, attacker)
        if attacker.counts_hits and amount:
            self.hooks.dealt(attacker, target)
        if hp < target.alert_below and amount:
            self.hooks.taken(target, attacker, move.windup_ms > 0)
        terms = (attacker.level, power, attack, defense, slot.stab, critical_factor, burn_factor, roll)
        kind = _CRITICAL if critical else _HIT
        fields = (now, kind, foe.side, target.index, move.id, amount, hp, attacker.index, slot.edge, terms)
        emit(_new_tuple(Event, fields))  # `Event(...)` without its Python call: most events are hits
        return amount

    def _soften(self, amount: int, slot: Slot, foe: Corner, now: int) -> int:
        """What gets past a guard, then a shield: always at least 1."""
        if now < foe.guard_until:
            factor = self.rules.guard_windup_factor if slot.move.windup_ms else self.rules.guard_factor
            full, amount = amount, max(1, round_half_up(amount * factor))
            if slot.move.windup_ms:
                self.emit(block := Event(now, Kind.BLOCK, foe.side, foe.active.index, slot.move.id, full - amount))
                foe.tell_guard(block)
        absorbed = min(foe.shield, amount - 1)
        foe.shield -= absorbed
        return amount - absorbed

    def _replace_fallen(self, now: int) -> None:
        fallen, standing = [], {}  # each side's first that stands
        for corner in self.corners:
            if not corner.active.hp:
                fallen.append(corner)
                self.emit(quick_event(now, _FAINT, corner.side, corner.active.index))
                self.hooks.fell(corner.active)
            for each in corner.team:
                if each.hp:
                    standing[corner.side] = each
                    break
        if len(standing) < 2:
            self.outcome = Outcome(now, next(iter(standing), None), "knockout")
            return
        for corner in fallen:
            called = corner.team[int(corner.queued[1:])] if corner.queued.startswith(SWITCH) else None
            corner.free_at = corner.act_at = now
            self._enter(corner, called or standing[corner.side], now)

    def _enter(self, corner: Corner, creature: Creature, now: int) -> None:
        corner.send_in(creature, now)
        corner.hold_until(now + ENTRY_MS)
        self.emit(quick_event(now, _ENTER, corner.side, creature.index, "", creature.max_hp, creature.hp))
        if creature not in self._arrived and creature.fighter.status:
            self.effects.afflict(corner, creature.fighter.status, now)
        self._arrived.add(creature)
        self.hooks.entered(creature)
        if (status := creature.status_at(now)) in OVER_TIME:
            corner.tick_at = now + TICK_MS
        elif status in STUNS:
            corner.hold_until(creature.status_until)
        rival = self.corners[1 - corner.side].active
        for slots, elements in ((creature.slots, rival.fighter.elements), (rival.slots, creature.fighter.elements)):
            for slot in slots:
                slot.edge = effectiveness(slot.move.element, elements, self.rules)
