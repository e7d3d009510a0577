"""What changes during a formation battle. Timed things hold the time they end, so nothing needs to count down."""

from engine.combat.events import Event
from engine.combat.formation.bonds import active_bonds
from engine.combat.formation.formula import attack_interval_ms
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind, skill_of
from engine.combat.interface import NEVER
from engine.combat.rounding import round_half_up
from engine.combat.setup import Fighter, Side
from engine.combat.stats import DEFENSE, SP_DEFENSE


class Creature:
    __slots__ = (
        "answer",
        "attack",
        "attack_at",
        "called",
        "charge_ms",
        "charged_at",
        "defense_stat",
        "edges",
        "fighter",
        "front",
        "hp",
        "immune_until",
        "index",
        "interval",
        "max_hp",
        "shield",
        "side",
        "skill",
        "skill_at",
        "stunned_until",
        "weakened_until",
    )

    def __init__(self, side: int, index: int, fighter: Fighter, mean_speed: float, rules: FormationParameters) -> None:
        stats = fighter.stats
        self.side, self.index, self.fighter = side, index, fighter
        self.front = index < rules.front_row
        self.max_hp = max(1, round_half_up(stats.hp * rules.hp_scale))
        self.hp = max(1, round_half_up(self.max_hp * fighter.health)) if fighter.health else 0
        self.attack = max(stats.attack, stats.sp_attack)
        self.defense_stat = DEFENSE if stats.attack >= stats.sp_attack else SP_DEFENSE
        self.edges: list[float] = []  # its type multiplier against each foe
        self.interval = attack_interval_ms(stats.speed, mean_speed, rules)
        self.skill = skill_of(fighter)
        self.charge_ms = round_half_up(1000 * rules.charge_seconds * self.skill.weight)
        self.attack_at = self.charged_at = NEVER
        self.skill_at = NEVER  # when it next thinks of using its skill
        self.called = False
        self.answer: list[Event] = []  # what its latest call led to
        self.shield = 0
        self.stunned_until = self.immune_until = self.weakened_until = 0


class Team:
    __slots__ = ("bonds", "creatures", "focus", "heals_left", "standing")

    def __init__(self, side: int, entered: Side, mean_speed: float, rules: FormationParameters) -> None:
        self.creatures = [Creature(side, index, each, mean_speed, rules) for index, each in enumerate(entered.fighters)]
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

    def most_hurt(self) -> Creature:
        return min(self.standing, key=lambda each: each.hp / each.max_hp)

    def skill_kind(self, creature: Creature) -> SkillKind:
        """A healer strikes once its team's heals are spent."""
        kind = creature.skill.kind
        return SkillKind.STRIKE if kind is SkillKind.HEAL and not self.heals_left else kind
