"""How a tempo hit came about, by version."""

from math import sqrt

from engine.combat.events import Kind
from engine.combat.explanations import Hit, Step, named, past_shield, product
from engine.combat.rounding import EPSILON, round_half_up


def version_1(hit: Hit) -> list[Step]:
    event = hit.event
    level, power, attack, defense, stab, critical, burn, roll = event.terms
    figures = {"level": level, "power": power, "attack": attack, "defense": defense}
    base = int((2 * level / 5 + 2) * power * sqrt(attack / defense) / 50 + 2 + EPSILON)
    factors = {"stab": stab, "edge": event.edge, "critical": critical, "burn": burn, "roll": roll}
    multiplied, full = product(base, factors | {"scale": hit.parameters["damage_scale"]}, least=int(event.edge > 0))
    steps = [
        Step(key="tempo", figures=figures),
        Step("(2×{level}/5+2)×{power}×√({attack}/{defense})/50+2", figures=figures),
        named("→", base, "floored"),
        *multiplied,
    ]
    if (guard := _guard_factor(hit)) != 1 and full:
        full = max(1, round_half_up(full * guard))
        steps += [named("×", guard, "guard"), named("→", full, "rounded")]
    return steps + past_shield(full, event.amount)


def version_2(hit: Hit) -> list[Step]:
    """As before, but a guard that was broken is no longer up."""
    own = [index for index, each in enumerate(hit.earlier) if each.kind is Kind.BREAK and each.side == hit.event.side]
    return version_1(hit._replace(earlier=hit.earlier[own[-1] :]) if own else hit)


def _guard_factor(hit: Hit) -> float:
    """What the target's guard multiplied the hit by; 1 if it had none up."""
    event, rules = hit.event, hit.parameters
    stances = (Kind.GUARD, Kind.ENTER)  # a guard does not outlast a switch
    last = next((each for each in reversed(hit.earlier) if each.side == event.side and each.kind in stances), None)
    if not last or last.kind is Kind.ENTER or event.at >= last.at + int(1000 * rules["guard_seconds"]):
        return 1
    move = next(each for each in hit.sides[1 - event.side].fighters[event.by].moves if each.id == event.ref)
    return 1 if move.has("pierce") else rules["guard_windup_factor" if move.windup_ms else "guard_factor"]
