"""What changes during a tempo battle. Timed things hold the time they end, so nothing needs to count down."""

import functools
from typing import NamedTuple

from engine.combat.events import Event, Kind
from engine.combat.interface import NEVER
from engine.combat.moves import Category, Effect, Move
from engine.combat.setup import Fighter, Side
from engine.combat.stats import ATTACK, DEFENSE, SP_ATTACK, SP_DEFENSE, SPEED
from engine.combat.tempo.formula import STAGE_FACTORS, global_cooldown_ms, might, move_power
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.traits.hooks import Holder

STUNS = ("sleep", "freeze")
POWER_BOOSTS = ("finisher", "desperate", "exploit", "opener")
REMEMBERED = 5
UNSTAGED = (0, 0)
_PHYSICAL = Category.PHYSICAL
_PART_OF_THE_HIT = (*POWER_BOOSTS, "keen", "pierce", "hits")


_Qualities = tuple[bool, bool, bool, int, tuple[Effect, ...], tuple[tuple[str, int, int], ...]]
"""Keen, pierce, heals, hits, boosts and the effects after a hit, as plain tuples, which are quicker to unpack."""


@functools.lru_cache(maxsize=1024)
def _qualities(effects: tuple[Effect, ...]) -> _Qualities:
    """Worked out once, and shared by every battle."""
    values = {effect.name: effect.value for effect in effects}
    boosts = tuple(effect for effect in effects if effect.name in POWER_BOOSTS)
    after = tuple(effect[:] for effect in effects if effect.name not in _PART_OF_THE_HIT)
    return "keen" in values, "pierce" in values, "heal" in values, values.get("hits", 1), boosts, after


class Slot:
    """One of a creature's moves, with all that can be worked out beforehand."""

    __slots__ = (
        "after",
        "attack",
        "attack_stat",
        "boosts",
        "critical_chance",
        "defense_stat",
        "edge",
        "heals",
        "hits",
        "is_one_sure_hit",
        "move",
        "physical",
        "pierce",
        "power",
        "ready_at",
        "stab",
    )

    def __init__(self, move: Move, fighter: Fighter, rules: TempoParameters) -> None:
        self.move = move
        self.power = move_power(move, rules)
        self.ready_at = 0
        self.edge = 1.0  # against whoever is in the ring
        self.physical = move.category is _PHYSICAL
        self.attack_stat, self.defense_stat = (ATTACK, DEFENSE) if self.physical else (SP_ATTACK, SP_DEFENSE)
        self.attack = fighter.stats[self.attack_stat]
        self.stab = rules.stab if move.element in fighter.elements else 1
        keen, self.pierce, self.heals, self.hits, self.boosts, self.after = _qualities(move.effects)
        self.is_one_sure_hit = move.power > 0 and self.hits == 1 and move.accuracy >= 100 and not move.windup_ms
        self.critical_chance = max(rules.critical_chance, rules.keen_chance) if keen else rules.critical_chance


class Creature(Holder):
    __slots__ = (
        "global_cooldown",
        "immune_until",
        "level",
        "might",
        "orders",
        "slots",
        "staged_cooldowns",
        "stats",
        "status",
        "status_until",
    )

    def __init__(self, side: int, index: int, fighter: Fighter, rules: TempoParameters) -> None:
        super().__init__(side, index, fighter, fighter.stats.hp)
        self.stats = tuple(fighter.stats)  # a plain tuple is quicker to index
        self.slots = [Slot(move, fighter, rules) for move in fighter.moves]
        self.orders = [self.slots[choice] for choice in fighter.orders]
        self.global_cooldown = global_cooldown_ms(fighter.stats.speed, rules)
        self.staged_cooldowns: dict[int, int] = {}
        self.level, self.might = fighter.level, might(fighter.level)
        self.status = ""
        self.status_until = 0
        self.immune_until = 0

    def cooldown_at(self, speed_stage: int, rules: TempoParameters) -> int:
        if speed_stage not in self.staged_cooldowns:
            speed = self.stats[SPEED] * STAGE_FACTORS[speed_stage]
            self.staged_cooldowns[speed_stage] = global_cooldown_ms(speed, rules)
        return self.staged_cooldowns[speed_stage]

    def status_at(self, now: int) -> str:
        return self.status if now < self.status_until else ""


class Press(NamedTuple):
    """A side's latest press, and what has come of it."""

    action: str
    move: Move | None
    events: list[Event]

    def began_windup(self, at: int) -> bool:
        return bool(self.events) and self.events[-1][:2] == (at, Kind.WINDUP)


class Habit(NamedTuple):
    """Whether a side did something, at each of its latest chances to."""

    latest: tuple[bool, ...] = ()

    @property
    def times(self) -> int:
        return sum(self.latest)

    @property
    def chances(self) -> int:
        return len(self.latest)

    @functools.cache  # noqa: B019 (there are only a few dozen)
    def after(self, did: bool) -> "Habit":
        return Habit((*self.latest, did)[-REMEMBERED:])


class Corner:
    """One side: its team, and what belongs to whichever creature is in the ring."""

    __slots__ = (
        "act_at",
        "active",
        "braced",
        "entered_at",
        "feinting",
        "feints",
        "free_at",
        "guard_ready_at",
        "guard_until",
        "guards",
        "heals_left",
        "lands_at",
        "paused_until",
        "press",
        "queued",
        "shield",
        "side",
        "staged_until",
        "stages",
        "staggered_until",
        "switch_ready_at",
        "team",
        "tick_at",
        "winding",
    )

    def __init__(self, side: int, entered: Side, rules: TempoParameters) -> None:
        self.side = side
        self.team = [Creature(side, index, fighter, rules) for index, fighter in enumerate(entered.fighters)]
        self.heals_left = rules.heals_per_battle
        self.press: Press | None = None
        self.feints = self.guards = Habit()
        self.guard_ready_at = 0
        self.switch_ready_at = 0
        self.free_at = 0  # when the global cooldown ends
        self.act_at = 0  # when it next looks for something to do: never before `free_at`
        self.send_in(next(creature for creature in self.team if creature.hp), 0)

    def send_in(self, creature: Creature, now: int) -> None:
        self.active = creature
        self.entered_at = now
        self.queued = ""
        self.stages = [UNSTAGED] * 6  # by stat: (stage, until)
        self.staged_until = 0
        self.staggered_until = 0
        self.guard_until = 0
        self.paused_until = 0
        self.braced = False  # its guard waits, in secret, for the foe's wind-up
        self.feinting = False
        self.shield = 0
        self.winding: Slot | None = None
        self.lands_at = NEVER
        self.tick_at = NEVER

    def stage(self, stat: int, now: int) -> int:
        stage, until = self.stages[stat]
        return stage if now < until else 0

    def guard_ready_by(self, time: int) -> bool:
        return self.guard_ready_at <= time and self.active.status_at(time) not in STUNS

    def press_of(self, action: str) -> Press | None:
        """The latest press, if it was that one."""
        return self.press if self.press and self.press.action == action else None

    def tell_guard(self, event: Event) -> None:
        """Add to what came of the latest press, if that raised a guard."""
        if self.press and self.press.events and self.press.events[0].kind is Kind.GUARD:
            self.press.events.append(event)

    def hold_until(self, time: int) -> None:
        if time > self.free_at:
            self.free_at = time
        if time > self.act_at:
            self.act_at = time

    def drop_windup(self) -> None:
        self.winding, self.lands_at, self.feinting = None, NEVER, False
