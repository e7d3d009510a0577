"""How a formation hit came about, by version."""

from engine.combat.explanations import Hit, Step, equals, past_shield, product, sourced


def version_1(hit: Hit) -> list[Step]:
    return _steps(hit, ("skill", "focus", "cover", "weakened"))


def version_2(hit: Hit) -> list[Step]:
    return _steps(hit, ("skill", "focus", "cover", "weakened", "guard", "follow_up", "overcharge"))


def _steps(hit: Hit, names: tuple[str, ...]) -> list[Step]:
    event, stats = hit.event, hit.attacker.stats
    attack, defense, critical, roll, *others = event.terms
    figures, base = {"attack": attack, "defense": defense}, attack * attack / (attack + defense)
    factors = {"edge": event.edge, "critical": critical, "roll": roll / 1000}
    multiplied, full = product(base, factors | dict(zip(names, others, strict=True)))
    kind = "" if stats.attack >= stats.sp_attack else "sp_"
    return [
        sourced("{figure}", f"{kind}attack", figure=attack),
        sourced("{figure}", f"{kind}defense", figure=defense),
        Step("{attack}²/({attack}+{defense})", figures=figures),
        equals(base),
        *multiplied,
        *past_shield(full, event.amount),
    ]
