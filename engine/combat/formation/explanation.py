"""How a formation hit came about, by version."""

from engine.combat.explanations import Hit, Step, equals, past_shield, product


def version_1(hit: Hit) -> list[Step]:
    event = hit.event
    attack, defense, critical, roll, skill, focus, cover, weakened = event.terms
    figures, base = {"attack": attack, "defense": defense}, attack * attack / (attack + defense)
    factors = {"edge": event.edge, "critical": critical, "roll": roll / 1000, "skill": skill, "focus": focus}
    multiplied, full = product(base, factors | {"cover": cover, "weakened": weakened})
    return [
        Step(key="formation", figures=figures),
        Step("{attack}²/({attack}+{defense})", figures=figures),
        equals(base),
        *multiplied,
        *past_shield(full, event.amount),
    ]


def version_2(hit: Hit) -> list[Step]:
    event = hit.event
    attack, defense, critical, roll, skill, focus, cover, weakened, guard, follow_up, overcharge = event.terms
    figures, base = {"attack": attack, "defense": defense}, attack * attack / (attack + defense)
    factors = {"edge": event.edge, "critical": critical, "roll": roll / 1000, "skill": skill, "focus": focus}
    factors |= {"cover": cover, "weakened": weakened, "guard": guard, "follow_up": follow_up, "overcharge": overcharge}
    multiplied, full = product(base, factors)
    return [
        Step(key="formation", figures=figures),
        Step("{attack}²/({attack}+{defense})", figures=figures),
        equals(base),
        *multiplied,
        *past_shield(full, event.amount),
    ]
