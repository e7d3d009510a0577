"""How a tempo hit came about, by version."""

from itertools import combinations
from math import sqrt

from engine.combat.events import Kind
from engine.combat.explanations import Hit, Step, equals, named, past_shield, product, sourced
from engine.combat.moves import Category, Move
from engine.combat.rounding import EPSILON, round_half_up

BOOSTS = ("finisher", "desperate", "exploit", "opener")


def version_1(hit: Hit) -> list[Step]:
    event, move = hit.event, _move(hit)
    level, power, attack, defense, stab, critical, burn, roll = event.terms
    figures = {"level": level, "power": power, "attack": attack, "defense": defense}
    exact = (2 * level / 5 + 2) * power * sqrt(attack / defense) / 50 + 2
    base = int(exact + EPSILON)
    factors = {"stab": stab, "edge": event.edge, "critical": critical, "burn": burn, "roll": roll}
    multiplied, full = product(base, factors | {"scale": hit.parameters["damage_scale"]}, least=int(event.edge > 0))
    hits_with, takes_with = ("attack", "defense") if move.category is Category.PHYSICAL else ("sp_attack", "sp_defense")
    steps = [
        sourced("{figure}", "level", figure=level),
        *_power(hit, move, power),
        *_stat(hits_with, getattr(hit.attacker.stats, hits_with), attack),
        *_stat(takes_with, getattr(hit.target.stats, takes_with), defense),
        Step("(2×{level}/5+2)×{power}×√({attack}/{defense})/50+2", figures=figures),
        equals(exact),
        named("→", base, "floored"),
        *multiplied,
    ]
    if (guard := _guard_factor(hit)) != 1 and full:
        full = max(1, round_half_up(full * guard))
        steps += [named("×", guard, "guard"), named("→", full, "rounded")]
    return steps + past_shield(full, event.amount)


def version_2(hit: Hit) -> list[Step]:
    return version_1(_since_break(hit))


def guard_factor(hit: Hit) -> float:
    """What the target's guard multiplied the hit by; 1 if it had none up."""
    return _guard_factor(_since_break(hit))


def _since_break(hit: Hit) -> Hit:
    """A guard that was broken is no longer up."""
    own = [index for index, each in enumerate(hit.earlier) if each.kind is Kind.BREAK and each.side == hit.event.side]
    return hit._replace(earlier=hit.earlier[own[-1] :]) if own else hit


def _guard_factor(hit: Hit) -> float:
    event, rules = hit.event, hit.parameters
    stances = (Kind.GUARD, Kind.ENTER)  # a guard does not outlast a switch
    last = next((each for each in reversed(hit.earlier) if each.side == event.side and each.kind in stances), None)
    if not last or last.kind is Kind.ENTER or event.at >= last.at + int(1000 * rules["guard_seconds"]):
        return 1
    move = _move(hit)
    return 1 if move.has("pierce") else rules["guard_windup_factor" if move.windup_ms else "guard_factor"]


def _move(hit: Hit) -> Move:
    return next(each for each in hit.attacker.moves if each.id == hit.event.ref)


def _power(hit: Hit, move: Move, used: float) -> list[Step]:
    """Events do not store which of a move's boosts held: they are those that give the power that was used."""
    steps, power = [sourced("{figure}", "power", figure=move.power)], move.power

    def raise_by(percent: float, name: str) -> float:
        raised = power * (100 + percent) // 100
        steps.append(sourced("{was}×{factor} → {figure}", name, was=power, factor=1 + percent / 100, figure=raised))
        return raised

    if move.windup_ms and (bonus := hit.parameters.get("windup_bonus_percent")):
        power = int(raise_by(bonus, "windup"))
    boosts = [each for each in move.effects if each.name in BOOSTS]
    for held in (each for count in range(1, len(boosts) + 1) for each in combinations(boosts, count)):
        if power != used == power * (100 + (percent := sum(each.value for each in held))) // 100:
            raise_by(percent, held[0].name if len(held) == 1 else "boosts")
            break
    return steps


def _stat(name: str, own: int, used: float) -> list[Step]:
    steps = [sourced("{figure}", name, figure=own)]
    if used > own:
        halves = round(2 * used / own)
        steps.append(
            sourced("{was}×{factor} = {figure}", "raised", was=own, factor=halves / 2, figure=used, stages=halves - 2)
        )
    elif used < own:
        halves = round(2 * own / used)
        steps.append(
            sourced("{was}/{factor} = {figure}", "lowered", was=own, factor=halves / 2, figure=used, stages=halves - 2)
        )
    return steps
