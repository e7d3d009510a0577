"""What a formation frame shows. Durations are milliseconds from now; 0 means ready."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.combat.elements import Element
from engine.combat.events import Event
from engine.combat.formation.bonds import Bond
from engine.combat.formation.formula import overcharge
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.state import Creature, Team

FOCUS, SKILL, HOLD = "f", "s", "h"
"""Actions: `f2` focuses on the third foe, `f` alone lets the focus go, `s0` calls the first creature's skill, and
`h0` takes that call back."""
BAR_CELLS = 5


class CreatureView(NamedTuple):
    elements: tuple[Element, ...]
    hp: int
    max_hp: int
    front: bool
    covered: bool
    skill: SkillKind
    charged_in: int
    ready_in: int
    """Until it is charged and no longer stunned."""
    steered: bool
    """Its skill waits for a press."""
    called: bool
    answer: Sequence[Event]
    """What its latest call led to. Like `steered`, `called` and `target`, hidden from other viewers."""
    target: int | None
    """Whom its skill would reach now: an ally for a heal or a shield, else a foe. None for a sweep."""
    lands_in: int
    """Until its wind-up lands; 0 if it has none. Everyone sees a wind-up's `target`."""
    guarding: int
    """Until its guard wears off; 0 if it has none."""
    guard_span: range
    """When it guards, if its skill is held."""
    goes_in: int
    """Until its skill goes or lands, if nothing more is pressed. 0 for other viewers."""
    felled_by: Event | None
    """The hit that knocked it out, in this battle."""
    overcharge: float
    shielded: bool
    stunned: bool
    weakened: bool
    immune: bool
    """To stuns."""
    edge: float
    """The mean type multiplier of the standing foes against it."""


class TeamView(NamedTuple):
    creatures: list[CreatureView]
    bonds: set[Bond]
    focus: int | None
    """The slot of the foe that this team is told to attack."""
    heals_left: int


class FormationView(NamedTuple):
    rules: FormationParameters
    teams: tuple[TeamView, TeamView]


def look_at(team: Team, foes: Team, now: int, rules: FormationParameters, *, own: bool) -> TeamView:
    attackers = foes.standing or foes.creatures
    creatures = [
        CreatureView(
            elements=each.fighter.elements,
            hp=each.hp,
            max_hp=each.max_hp,
            front=each.front,
            covered=team.covers(each),
            skill=team.skill_kind(each),
            charged_in=max(0, each.charged_at - now),
            ready_in=max(now, each.charged_at, each.stunned_until) - now,
            steered=own and each.steered_at is not None,
            called=own and each.called,
            answer=each.answer if own else (),
            target=_target(team, foes, each, now) if own or each.winding else None,
            lands_in=each.skill_at - now if each.winding and each.hp else 0,
            guarding=each.charged_at + each.guard_ms - now if each.hp and each.guards(now) else 0,
            guard_span=range(
                max(each.charged_at, each.stunned_until, each.weakened_until) - now,
                each.charged_at + each.guard_ms - now,
            ),
            goes_in=each.skill_at - now if own else 0,
            felled_by=each.felled_by,
            overcharge=each.overcharge if each.winding else overcharge(now - each.charged_at, rules),
            shielded=each.shield > 0,
            stunned=now < each.stunned_until,
            weakened=now < each.weakened_until,
            immune=each.immune,
            edge=round(sum([foe.edges[each.index] for foe in attackers]) / len(attackers), 6),
        )
        for each in team.creatures
    ]
    return TeamView(creatures, team.bonds, team.focus.index if team.focus else None, team.heals_left)


def _target(team: Team, foes: Team, creature: Creature, now: int) -> int | None:
    if not (creature.hp and foes.standing):
        return None
    target = creature.aim if creature.winding else team.skill_target(foes, creature, now)
    return target.index if target else None
