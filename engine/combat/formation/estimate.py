"""What a creature's skill and its plain attack would do to another."""

from engine.combat.estimates import WEAKENED, Blow, Conditions, Estimate, imagined, rerolled, spread
from engine.combat.events import Event, Kind
from engine.combat.explanations import Hit
from engine.combat.formation.formula import Terms, damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import FOR_ALLIES, power_of
from engine.combat.formation.state import Team
from engine.combat.setup import Side


def estimate(own: Side, foe: Side, rules: FormationParameters, given: Conditions) -> Estimate:
    ours, theirs = Team(0, own, 1, rules), Team(1, foe, 1, rules)
    attacker, target = ours.creatures[0], theirs.creatures[0]
    edge = type_multiplier(attacker.fighter.elements, target.fighter.elements, rules, ours.bonds, theirs.bonds)
    defense, variance = target.fighter.stats[attacker.defense_stat], round(1000 * rules.variance)
    counted = Conditions(attacker_status=WEAKENED if given.attacker_status == WEAKENED else "")
    weakened = rules.weaken_factor if counted.attacker_status else 1

    def blow(move: str, power: float) -> Blow:
        def hit(roll: float, critical: float) -> Event:
            terms = Terms(attacker.attack, defense, critical, roll, round(power, 4), weakened=weakened)
            return imagined(Kind.HIT, move, damage(terms, edge), terms, edge)

        return spread(hit, 1000 - variance, 1000 + variance, rules.critical if rules.critical_chance else None, 1)

    skill = attacker.skill
    if skill.kind in FOR_ALLIES:
        return Estimate(target.max_hp, [blow("", 1)], counted=counted)
    power = power_of(skill.kind, rules)
    return Estimate(target.max_hp, [blow(skill.move, power * skill.weight), blow("", 1)], counted=counted)


def reroll(dealt: Hit, rules: FormationParameters) -> Blow:
    event = dealt.event

    def hit(roll: float) -> Event:
        return rerolled(event, Terms(*event.terms)._replace(roll=roll), lambda terms: damage(terms, event.edge))

    variance = round(1000 * rules.variance)
    return Blow(hit(1000 - variance), hit(1000 + variance))
