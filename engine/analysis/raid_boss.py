"""A species made into a boss for one team: its size, its strength and its rotation."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from engine.combat.dice import dice_from, shuffled
from engine.combat.formation.formula import base_damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.raid.boss import BREAKERS, KIT_KEY, Boss, BossMove, evened
from engine.combat.formation.skills import FOR_ALLIES, WOUND_UP, SkillKind, power_of, skill_of
from engine.combat.formation.state import Team
from engine.combat.setup import Fighter, Side
from engine.combat.stats import AVERAGE_ROLLS, Stats, stats_at
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import RaidRules

TYPICAL = Stats(80, 100, 80, 80, 80, 80)
"""The base stats of the raider that a team is compared with."""
FIGHT_SECONDS = 128
SKILL_SECONDS = 10
"""A well-played raider deals its skill's listed damage about this often, with overcharge and follow-ups."""
TYPICAL_SKILL_POWER = 4
PLAIN_SHARE = 0.0805
"""Of a raider's HP: what the boss's plain attack takes."""
EASED_WHEN_FEW = 0.06
"""A raid is lost with its last member, which comes sooner when they are few."""
LONGER_PER_SUPPORT = 0.125
"""A healer or a shielder keeps a team standing for longer. Without this, bringing one would all but win the raid."""
PROTECTION: Mapping[str, float] = {
    **{SkillKind.SHIELD: 0.15, SkillKind.HEAL: 0.08, SkillKind.WEAKEN: 0.04},
    **{"live_coat": 0.16, "packed_lunch": 0.16, "layers": 0.09, "unbothered": 0.08, "curl_up": 0.06, "embers": 0.01},
    **dict.fromkeys(("nibble", "kindness", "play_dead", "parting_gift"), 0.03),
}
"""By skill and by trait, how much harder a boss must hit, as a logarithm, to make up for a raider who has it.
Fitted to simulated raids. The others are worth too little to count."""


def boss_side(
    pack: Pack, raid: RaidRules, rules: FormationParameters, species: Species, team: Sequence[Fighter], members: int
) -> Side:
    """It makes up `raid.evening` of the gap between the team and a typical one, so starters can win too."""
    typical, speed = stats_at(TYPICAL, raid.level, AVERAGE_ROLLS), fmean(each.stats.speed for each in team)

    def towards(usual: float, actual: float) -> float:
        return usual * math.pow(actual / usual, raid.evening)

    usual_rate = 1 / rules.attack_seconds + TYPICAL_SKILL_POWER / SKILL_SECONDS
    usual_rate *= len(team) * base_damage(typical.attack, typical.defense)
    rate = towards(usual_rate, _damage_rate(rules, team, speed, species, typical.defense))
    seconds = FIGHT_SECONDS * (1 + LONGER_PER_SUPPORT * sum(skill_of(each).kind in FOR_ALLIES for each in team))
    hp = max(1, round(rate * seconds * raid.boss_health / rules.hp_scale))

    physical = species.base.attack >= species.base.sp_attack
    defense = towards(typical.defense, fmean(e.stats.defense if physical else e.stats.sp_defense for e in team))
    share = PLAIN_SHARE * raid.boss_power * (1 - EASED_WHEN_FEW * (1 / members - 1 / len(team)))
    protection = sum(PROTECTION.get(skill_of(e).kind, 0) + PROTECTION.get(e.trait, 0) for e in team)
    blow = towards(share, share * math.exp(protection))
    blow *= rules.hp_scale * towards(typical.hp, fmean(e.stats.hp for e in team))
    attack = max(2, round((blow + math.sqrt(blow * blow + 4 * blow * defense)) / 2))  # base_damage, inverted
    attacks = (attack, attack // 2) if physical else (attack // 2, attack)
    stats = Stats(hp, attacks[0], typical.defense, attacks[1], typical.defense, round(speed))

    plan = Boss(
        members=members,
        rotation=rotation(species),
        warning_ms=round(1000 * raid.warning_seconds),
        rest_ms=round(1000 * raid.rest_seconds),
        stagger_ms=round(1000 * raid.stagger_seconds),
        mend_percent=raid.mend_percent,
        fury_percent=raid.fury_percent,
    )
    fighter = replace(
        pack.fighter(species, raid.level, AVERAGE_ROLLS), stats=stats, trait=""
    )  # its rotation is its trait
    return Side((fighter,), {KIT_KEY: plan.model_dump(mode="json")}, wild=True)


def rotation(species: Species) -> tuple[BossMove, ...]:
    """Guards and breaks take turns, in an order that is the species' own and so can be learnt in a week."""
    first, second, third = shuffled(dice_from(species.id, "rotation"), BREAKERS)
    return BossMove.CRUSH, first, BossMove.QUAKE, second, BossMove.QUAKE, third


def _damage_rate(
    rules: FormationParameters, team: Sequence[Fighter], speed: float, boss: Species, defense: int
) -> float:
    """A second."""
    raiders, rate = Team(0, Side(tuple(team)), speed, rules), 0.0
    for each in raiders.creatures:
        edge = evened(type_multiplier(each.fighter.elements, boss.elements, rules, raiders.bonds))
        power = 0 if each.skill.kind in FOR_ALLIES else power_of(each.skill.kind, rules) * each.skill.weight
        if each.skill.kind not in WOUND_UP:  # only a wind-up lands late enough to follow up a break
            power /= rules.follow_up_factor
        rate += base_damage(each.attack, defense) * edge * (1000 / each.interval + power / SKILL_SECONDS)
    return rate
