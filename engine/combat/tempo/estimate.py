"""What each of a creature's moves would do to another."""

from engine.combat.estimates import Blow, Conditions, Estimate, imagined, rerolled, spread
from engine.combat.events import Event, Kind
from engine.combat.explanations import Hit
from engine.combat.moves import STATUSES
from engine.combat.rounding import round_half_up
from engine.combat.setup import Side
from engine.combat.tempo.explanation import guard_factor
from engine.combat.tempo.formula import Terms, damage, effectiveness, staged
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import Slot


def estimate(own: Side, foe: Side, rules: TempoParameters, given: Conditions) -> Estimate:
    attacker, target = own.fighters[0], foe.fighters[0]
    counted = given if given.attacker_status in STATUSES else given._replace(attacker_status="")

    def blow(slot: Slot) -> Blow:
        edge = effectiveness(slot.move.element, target.elements, rules)
        attack, defense = attacker.stats[slot.attack_stat], target.stats[slot.defense_stat]
        boost = sum(each.value for each in slot.boosts if each.name == "exploit" and given.defender_status)
        power = slot.power * (100 + boost) // 100
        burn = rules.burn_factor if slot.physical and given.attacker_status == "burn" else 1

        def hit(roll: float, critical: float) -> Event:
            stats = staged(attack, given.attack_stage, defense, given.defense_stage, critical != 1)
            terms = Terms(attacker.level, power, *stats, slot.stab, critical, burn, roll)
            return imagined(Kind.HIT, slot.move.id, damage(terms, edge, rules.damage_scale), terms, edge)

        return spread(hit, _lowest_roll(rules), 1, rules.critical if slot.critical_chance else None, slot.hits)

    blows = [blow(Slot(move, attacker, rules)) for move in attacker.moves if move.power]
    return Estimate(target.stats.hp, sorted(blows, key=lambda each: -each.high.amount * each.hits), counted=counted)


def reroll(dealt: Hit, rules: TempoParameters) -> Blow:
    """Its guard counts, and a shield takes as much as it did."""
    event, guard = dealt.event, guard_factor(dealt)

    def past_guard(terms: tuple[float, ...]) -> int:
        amount = damage(terms, event.edge, rules.damage_scale)
        return amount and max(1, round_half_up(amount * guard))

    def hit(roll: float) -> Event:
        return rerolled(event, Terms(*event.terms)._replace(roll=roll), past_guard)

    return Blow(hit(_lowest_roll(rules)), hit(1))


def _lowest_roll(rules: TempoParameters) -> float:
    return round(rules.lowest_roll * 1000) / 1000
