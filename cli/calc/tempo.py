"""`wildring calc tempo`."""

import json

import click

from cli.calc.options import STAT, Number
from engine.combat.stats import MAX_LEVEL
from engine.combat.tempo.formula import MAX_STAGE, Terms, base_damage, damage, staged
from engine.combat.tempo.parameters import TempoParameters

RULES = TempoParameters()
STAGE = click.IntRange(-MAX_STAGE, MAX_STAGE)


@click.command("tempo", context_settings={"show_default": True})
@click.option("--level", type=click.IntRange(1, MAX_LEVEL), required=True, help="The attacker's level.")
@click.option("--power", type=click.IntRange(1, 10_000), required=True, help="The move's power.")
@click.option("--attack", type=STAT, required=True, help="The attacker's Attack, before stages.")
@click.option("--defense", type=STAT, required=True, help="The target's Defense, before stages.")
@click.option("--roll", type=Number(RULES.lowest_roll, 1), default=0.925, help="The random factor.")
@click.option("--effectiveness", type=Number(0, RULES.strong**2), default=1.0, help="The type multiplier.")
@click.option("--stab", is_flag=True, help="The move's element is one of the attacker's.")
@click.option("--critical", is_flag=True, help="The hit is critical.")
@click.option("--burned", is_flag=True, help="The attacker is burned.")
@click.option("--attack-stage", type=STAGE, default=0, help="The attacker's Attack stage.")
@click.option("--defense-stage", type=STAGE, default=0, help="The target's Defense stage.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    *,
    level: int,
    power: int,
    attack: float,
    defense: float,
    roll: float,
    effectiveness: float,
    stab: bool,
    critical: bool,
    burned: bool,
    attack_stage: int,
    defense_stage: int,
    as_json: bool,
) -> None:
    """The damage of one physical hit under tempo."""
    attack, defense = staged(attack, attack_stage, defense, defense_stage, critical)
    terms = Terms(
        level=level,
        power=power,
        attack=attack,
        defense=defense,
        stab=RULES.stab if stab else 1,
        critical=RULES.critical if critical else 1,
        burn=RULES.burn_factor if burned else 1,
        roll=roll,
    )
    base = base_damage(level, power, attack, defense)
    dealt = damage(terms, effectiveness, RULES.damage_scale)
    if as_json:
        click.echo(json.dumps({"damage": dealt, "base": base, "effectiveness": effectiveness, **terms._asdict()}))
        return
    factors = {
        "base": base,
        "STAB": terms.stab,
        "type": effectiveness,
        "critical": terms.critical,
        "burn": terms.burn,
        "roll": roll,
        "scale": RULES.damage_scale,
    }
    click.echo(f"Damage: {dealt}")
    click.echo(" x ".join(f"{name} {value:g}" for name, value in factors.items()))
