"""What changes during a formation battle. Timed things hold the time they end, so nothing needs to count down."""

from collections.abc import Sequence

from engine.combat.events import Event
from engine.combat.formation.bonds import active_bonds
from engine.combat.formation.formula import attack_interval_ms
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind, crowding, skill_of
from engine.combat.interface import NEVER
from engine.combat.rounding import round_half_up
from engine.combat.setup import Fighter, Side
from engine.combat.stats import DEFENSE, SP_DEFENSE
from engine.combat.traits.hooks import Holder


class Creature(Holder):
    __slots__ = (
        "aim",
        "answer",
        "attack",
        "attack_at",
        "called",
        "charge_ms",
        "charged_at",
        "defense_stat",
        "edges",
        "felled_by",
        "focus",
        "front",
        "guard_ms",
        "immune",
        "interval",
        "overcharge",
        "shield",
        "skill",
        "skill_at",
        "steered_at",
        "stunned_until",
        "weakened_until",
        "winding",
    )

    def __init__(self, side: int, index: int, fighter: Fighter, mean_speed: float, rules: FormationParameters) -> None:
        stats = fighter.stats
        super().__init__(side, index, fighter, max(1, round_half_up(stats.hp * rules.hp_scale)))
        self.front = index < rules.front_row
        self.attack = max(stats.attack, stats.sp_attack)
        self.defense_stat = DEFENSE if stats.attack >= stats.sp_attack else SP_DEFENSE
        self.edges: Sequence[float] = ()  # its type multiplier against each foe
        self.interval = attack_interval_ms(stats.speed, mean_speed, rules)
        self.skill = skill_of(fighter)
        self.charge_ms = round_half_up(1000 * rules.charge_seconds * self.skill.weight)
        self.guard_ms = int(1000 * rules.guard_seconds)
        self.attack_at = self.charged_at = NEVER
        self.skill_at = NEVER  # when it next thinks of using its skill, or its wind-up lands
        self.steered_at: int | None = None  # its player's latest press; None while it is on standing orders
        self.called = self.winding = False
        self.aim: Creature | None = None  # of its wind-up, unless that is a sweep
        self.focus: Creature | None = None  # its team's, when its skill was called or begun
        self.answer: list[Event] = []  # what its latest call led to
        self.felled_by: Event | None = None
        self.overcharge = 1.0  # of the skill it is using
        self.shield = 0
        self.stunned_until = self.weakened_until = 0
        self.immune = False  # to stuns: from one until it next uses its skill

    def is_open(self, now: int) -> bool:
        return now < self.stunned_until or now < self.weakened_until

    def guards(self, now: int) -> bool:
        """It holds a ready skill. That wears off, or a team that never used one could not be hurt by any."""
        return 0 <= now - self.charged_at < self.guard_ms and not (self.winding or self.is_open(now))


class Team:
    __slots__ = ("bonds", "creatures", "focus", "heals_left", "standing")

    def __init__(self, side: int, entered: Side, mean_speed: float, rules: FormationParameters) -> None:
        self.creatures = [Creature(side, index, each, mean_speed, rules) for index, each in enumerate(entered.fighters)]
        kinds = [each.skill.kind for each in self.creatures]
        for each in self.creatures:
            each.charge_ms = round_half_up(each.charge_ms * crowding(kinds.count(each.skill.kind), rules))
        self.standing = [each for each in self.creatures if each.hp]
        self.bonds = active_bonds([each.elements for each in entered.fighters], rules)
        self.focus: Creature | None = None
        self.heals_left = rules.heals_per_battle

    def covers(self, creature: Creature) -> bool:
        """The back row is covered while anyone in the front row stands."""
        return not creature.front and bool(self.standing) and self.standing[0].front

    def target_among(self, foes: "Team", creature: Creature) -> Creature:
        """The focus; without one, the uncovered foe it has the best elements against, and of equals the weakest."""
        if self.focus:
            return self.focus
        exposed = [foe for foe in foes.standing if not foes.covers(foe)]
        return max(exposed, key=lambda foe: (creature.edges[foe.index], -foe.hp))

    def focus_of(self, creature: Creature) -> Creature | None:
        """A queued skill keeps the focus that it was called on."""
        return creature.focus if creature.focus and creature.focus.hp else self.focus

    def skill_target(self, foes: "Team", creature: Creature, now: int) -> Creature | None:
        """Whom its skill would reach now; None for a sweep. With no focus, a stun prefers a foe that it would stop."""
        kind = self.skill_kind(creature)
        if kind is SkillKind.SWEEP:
            return None
        if kind is SkillKind.HEAL:
            return self.most_hurt()
        if kind is SkillKind.SHIELD:
            first = min((foe for foe in foes.standing if foe.aim), key=lambda foe: foe.skill_at, default=None)
            return first.aim if first else self.most_hurt()
        if focus := self.focus_of(creature):
            return focus
        if kind is SkillKind.STUN:
            stoppable = [foe for foe in foes.standing if not (foes.covers(foe) or foe.immune or foe.guards(now))]
            if stoppable:
                return max(stoppable, key=lambda foe: (foe.winding, creature.edges[foe.index], -foe.hp))
        return self.target_among(foes, creature)

    def most_hurt(self) -> Creature:
        return min(self.standing, key=lambda each: each.hp / each.max_hp)

    def skill_kind(self, creature: Creature) -> SkillKind:
        """A healer strikes once its team's heals are spent."""
        kind = creature.skill.kind
        return SkillKind.STRIKE if kind is SkillKind.HEAL and not self.heals_left else kind
