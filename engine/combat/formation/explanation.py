"""How a formation hit came about, by version."""

from math import isclose

from engine.combat.explanations import Hit, Step, equals, past_shield, product, sourced

POWERS = ("strike_power", "sweep_power", "stun_power", "weaken_power")


def version_1(hit: Hit) -> list[Step]:
    return _steps(hit, ("focus", "cover", "weakened"))


def version_2(hit: Hit) -> list[Step]:
    return _steps(hit, ("focus", "cover", "weakened", "guard", "follow_up", "overcharge"))


def _steps(hit: Hit, names: tuple[str, ...]) -> list[Step]:
    event, stats = hit.event, hit.attacker.stats
    attack, defense, critical, roll, skill, *others = event.terms
    figures, base = {"attack": attack, "defense": defense}, attack * attack / (attack + defense)
    factors = {"edge": event.edge, "critical": critical, "roll": roll / 1000}
    multiplied, full = product(base, factors | {"skill": skill} | dict(zip(names, others, strict=True)))
    kind = "" if stats.attack >= stats.sp_attack else "sp_"
    return [
        sourced("{figure}", f"{kind}attack", figure=attack),
        sourced("{figure}", f"{kind}defense", figure=defense),
        Step("{attack}²/({attack}+{defense})", figures=figures),
        equals(base),
        *(_weighed(hit, each) if each.key == "step.skill" else each for each in multiplied),
        *past_shield(full, event.amount),
    ]


def _weighed(hit: Hit, skill: Step) -> Step:
    """A skill's power in the rules, and the weight of the move behind it. A boss's moves have no weight."""
    if move := next((each for each in hit.attacker.moves if each.id == hit.event.ref), None):
        weight = round(min(1.2, max(0.6, move.total_power / 140)), 2) if move.power else 0.8
        for power in (hit.parameters.get(each, 0) for each in POWERS):
            if isclose(power * weight, skill.figures["figure"], abs_tol=1e-4):
                return Step(skill.arithmetic, "step.weighed", {**skill.figures, "power": power, "weight": weight})
    return skill
