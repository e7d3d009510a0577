"""What moves do besides hitting: statuses, stages, heals and the rest."""

from engine.combat.dice import Dice
from engine.combat.events import Emit, Event, Kind, quick_event
from engine.combat.interface import NEVER
from engine.combat.moves import FOE_STAGES, OWN_STAGES, STATUSES
from engine.combat.rounding import round_half_up
from engine.combat.stats import Stats
from engine.combat.tempo.formula import MAX_STAGE
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import STUNS, UNSTAGED, Corner, Slot

TICK_MS = 2000
OPENER_MS = 6000
HEAL_BELOW = 0.6
OVER_TIME = ("burn", "poison")
_STAGE, _HURT, _STAT_NAMES = Kind.STAGE, Kind.HURT, Stats._fields


class Effects:
    __slots__ = ("dice", "emit", "rules", "stage_ms")

    def __init__(self, rules: TempoParameters, dice: Dice, emit: Emit) -> None:
        self.rules, self.dice, self.emit = rules, dice, emit
        self.stage_ms = int(1000 * rules.stage_seconds)

    def apply(self, slot: Slot, own: Corner, foe: Corner, now: int, dealt: int) -> None:
        dice = self.dice
        for name, value, chance in slot.after:
            if chance < 100 and dice() * 100.0 >= chance:
                continue
            if name in OWN_STAGES:
                self.shift(own, OWN_STAGES[name], value, now)
            elif name == "drain":
                self._heal(own, round_half_up(dealt * value / 100), slot.move.id, now)
            elif name == "recoil":
                self.hurt(own, round_half_up(dealt * value / 100), "recoil", now)
            elif name in ("heal", "shield", "cleanse", "haste"):
                self._support(name, value, slot, own, now)
            elif name == "interrupt":
                if foe.active.hp and foe.winding:  # at its own cooldown, it would stop every wind-up
                    slot.ready_at = max(slot.ready_at, now + int(1000 * self.rules.interrupt_cooldown_seconds))
                    self._interrupt(foe, now)
            elif foe.active.hp:
                self._hinder(name, value, foe, now)

    def afflict(self, corner: Corner, status: str, now: int, ms: int = 0) -> None:
        """For `ms`, or else as long as the rules say."""
        creature, rules = corner.active, self.rules
        if not open_to(corner, status, now):
            return
        creature.status = status
        seconds = rules.stun_seconds if status in STUNS else rules.status_seconds
        creature.status_until = now + (ms or int(1000 * seconds))
        self.emit(quick_event(now, Kind.STATUS, corner.side, creature.index, status))
        if status in OVER_TIME:
            corner.tick_at = now + TICK_MS
        else:
            creature.immune_until = creature.status_until + int(1000 * rules.immunity_seconds)
        if status in STUNS:
            corner.hold_until(creature.status_until)
            self._interrupt(corner, now)

    def tick(self, corner: Corner, now: int) -> None:
        """Damage over time. The last tick falls on the moment the status ends."""
        creature = corner.active
        corner.tick_at = NEVER
        if creature.status in OVER_TIME and now <= creature.status_until:
            percent = self.rules.burn_percent if creature.status == "burn" else self.rules.poison_percent
            self.hurt(corner, max(1, round_half_up(creature.max_hp * percent / 100)), creature.status, now)
            corner.tick_at = now + TICK_MS

    def hurt(self, corner: Corner, amount: int, cause: str, now: int) -> None:
        creature = corner.active
        if amount:
            creature.hp = hp = creature.hp - amount if creature.hp > amount else 0
            self.emit(quick_event(now, _HURT, corner.side, creature.index, cause, amount, hp))

    def _support(self, name: str, value: int, slot: Slot, own: Corner, now: int) -> None:
        creature = own.active
        share = max(1, round_half_up(creature.max_hp * value / 100))
        if name == "heal" and own.heals_left and creature.hp < creature.max_hp:
            own.heals_left -= 1
            self._heal(own, share, slot.move.id, now)
        elif name == "shield":
            own.shield = max(own.shield, share)
            self.emit(Event(now, Kind.SHIELD, own.side, creature.index, slot.move.id, own.shield))
        elif name == "cleanse" and creature.status_at(now):
            self.emit(Event(now, Kind.CURE, own.side, creature.index, creature.status))
            creature.status, creature.status_until = "", 0
        elif name == "haste":
            for other in creature.slots:
                if other is not slot:
                    other.ready_at -= value

    def _hinder(self, name: str, value: int, foe: Corner, now: int) -> None:
        if name in STATUSES:
            self.afflict(foe, name, now)
        elif name in FOE_STAGES:
            self.shift(foe, FOE_STAGES[name], value, now)
        elif name == "dispel":
            foe.stages = [held if held[0] < 0 else UNSTAGED for held in foe.stages]
        elif name == "stagger" and now > foe.staggered_until:  # piled up, staggers would stop it for good
            foe.staggered_until = max(now, foe.free_at) + value
            foe.hold_until(foe.staggered_until)
        elif name == "trap":
            foe.switch_ready_at = max(foe.switch_ready_at, now + 1000 * value)

    def _heal(self, corner: Corner, amount: int, source: str, now: int) -> None:
        creature = corner.active
        if creature.hp and (amount := min(amount, creature.max_hp - creature.hp)):
            creature.hp += amount
            self.emit(quick_event(now, Kind.HEAL, corner.side, creature.index, source, amount, creature.hp))

    def shift(self, corner: Corner, stat: int, change: int, now: int) -> None:
        before, until = corner.stages[stat]
        before = before if now < until else 0
        if not -MAX_STAGE <= (after := before + change) <= MAX_STAGE:
            after = MAX_STAGE if after > 0 else -MAX_STAGE
        corner.staged_until = now + self.stage_ms
        corner.stages[stat] = (after, corner.staged_until)
        if after != before:
            self.emit(quick_event(now, _STAGE, corner.side, corner.active.index, _STAT_NAMES[stat], after - before))

    def _interrupt(self, corner: Corner, now: int) -> None:
        if corner.winding:
            self.emit(Event(now, Kind.INTERRUPT, corner.side, corner.active.index, corner.winding.move.id))
            corner.drop_windup()


def boosted_power(slot: Slot, own: Corner, foe: Corner, now: int) -> int:
    holds = {
        "finisher": foe.active.hp * 3 < foe.active.max_hp,
        "desperate": own.active.hp * 3 < own.active.max_hp,
        "exploit": now < foe.active.status_until,
        "opener": now - own.entered_at < OPENER_MS,
    }
    return slot.power * (100 + sum(boost.value for boost in slot.boosts if holds[boost.name])) // 100


def worth_using(slot: Slot, own: Corner, foe: Corner, now: int) -> bool:
    """Whether standing orders should spend an action on a move that deals no damage."""
    if slot.heals and own.heals_left:
        return own.active.hp < HEAL_BELOW * own.active.max_hp  # heals are too few to spend on a side effect
    for name, value, _ in slot.after:  # noqa: SIM110 (a generator is slower)
        if _would_help(name, value, own, foe, now):
            return True
    return False


def _would_help(name: str, value: int, own: Corner, foe: Corner, now: int) -> bool:
    if name in STATUSES:
        return open_to(foe, name, now)
    if name in OWN_STAGES:
        return value > 0 and own.stage(OWN_STAGES[name], now) <= 0
    if name in FOE_STAGES:
        return value < 0 and foe.stage(FOE_STAGES[name], now) >= 0
    match name:
        case "shield":
            return not own.shield
        case "cleanse":
            return now < own.active.status_until
        case "interrupt":
            return foe.winding is not None
        case "trap":
            can_leave = any(each.hp and each is not foe.active for each in foe.team)
            return can_leave and foe.switch_ready_at < now + 1000 * value
        case "dispel":
            return any(stage > 0 and now < until for stage, until in foe.stages)
    return name in ("haste", "stagger")


def open_to(corner: Corner, status: str, now: int) -> bool:
    creature = corner.active
    return now >= creature.status_until and (status in OVER_TIME or now >= creature.immune_until)
