"""What each of a creature's moves would do to another."""

from engine.combat.estimates import Blow, Estimate, imagined, spread
from engine.combat.events import Event, Kind
from engine.combat.setup import Side
from engine.combat.tempo.formula import Terms, damage, effectiveness
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import Slot


def estimate(own: Side, foe: Side, rules: TempoParameters) -> Estimate:
    attacker, target = own.fighters[0], foe.fighters[0]

    def blow(slot: Slot) -> Blow:
        edge = effectiveness(slot.move.element, target.elements, rules)
        attack, defense = attacker.stats[slot.attack_stat], target.stats[slot.defense_stat]

        def hit(roll: float, critical: float) -> Event:
            terms = Terms(attacker.level, slot.move.power, attack, defense, slot.stab, critical, 1, roll)
            return imagined(Kind.HIT, slot.move.id, damage(terms, edge, rules.damage_scale), terms, edge)

        lowest = round(rules.lowest_roll * 1000) / 1000
        return spread(hit, lowest, 1, rules.critical if slot.critical_chance else None, slot.hits)

    blows = [blow(Slot(move, attacker, rules)) for move in attacker.moves if move.power]
    return Estimate(target.stats.hp, sorted(blows, key=lambda each: -each.high.amount * each.hits))
