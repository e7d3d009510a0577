"""What a FIGHT and a bullet would do between two duellists."""

from engine.combat.estimates import Blow, Conditions, Estimate, imagined
from engine.combat.events import Event, Kind
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party
from engine.combat.mercy.stats import aim_for, damage_dealt, damage_taken, hp_bonus
from engine.combat.setup import Side


def estimate(own: Side, foe: Side, rules: MercyParameters, _conditions: Conditions) -> Estimate:
    attacker, target = Party(0, own, rules), Party(1, foe, rules)

    def fight(roll: int, aim: float) -> Event:
        amount = damage_dealt(attacker.at, target.df, roll, aim)
        return imagined(Kind.HIT if amount > 0 else Kind.MISS, "", amount, (attacker.at, target.df, roll, aim))

    def bullet(hp: int) -> Event:
        terms = (attacker.attack, hp_bonus(hp), target.df)
        return imagined(Kind.BULLET, "", damage_taken(attacker.attack, hp, target.df), terms)

    fights = Blow(fight(0, 1), fight(2, aim_for(0, rules.best_aim)))
    return Estimate(target.max_hp, [fights, Blow(bullet(1), bullet(target.max_hp))], formulas=2)
