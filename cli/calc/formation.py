"""`wildring calc formation`."""

import json
from typing import Any

import click

from cli.calc.options import STAT
from engine.combat.elements import Element
from engine.combat.formation.bonds import Bond
from engine.combat.formation.formula import Terms, base_damage, damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters

RULES = FormationParameters()


class Elements(click.ParamType[tuple[Element, ...]]):
    name = "element[,element]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[Element, ...]:
        names = [name.strip().lower() for name in value.split(",")]
        for name in names:
            if name not in list(Element):
                self.fail(f"{name!r} is not an element. Choose from {', '.join(Element)}.", param, ctx)
        if len(names) > 2 or len(set(names)) < len(names):
            self.fail("give one element, or two different ones such as water,flying.", param, ctx)
        return tuple(map(Element, names))


@click.command("formation")
@click.option("--attack", type=STAT, required=True, help="The higher of the attacker's two attack stats.")
@click.option("--defense", type=STAT, required=True, help="The target's matching defence.")
@click.option("--attacker", type=Elements(), required=True, help="The attacker's elements, such as water,flying.")
@click.option("--target", type=Elements(), required=True, help="The target's elements.")
@click.option("--dual-nature", is_flag=True, help="The attacker's team has the Dual Nature bond.")
@click.option("--triad", is_flag=True, help="The attacker's team has the Triad bond.")
@click.option("--rainbow", is_flag=True, help="The target's team has the Rainbow bond.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    *,
    attack: float,
    defense: float,
    attacker: tuple[Element, ...],
    target: tuple[Element, ...],
    dual_nature: bool,
    triad: bool,
    rainbow: bool,
    as_json: bool,
) -> None:
    """The damage of one plain attack under formation, with no critical and variance 1."""
    bonds = [bond for bond, active in ((Bond.DUAL_NATURE, dual_nature), (Bond.TRIAD, triad)) if active]
    multiplier = type_multiplier(attacker, target, RULES, bonds, [Bond.RAINBOW] if rainbow else [])
    base, dealt = base_damage(attack, defense), damage(Terms(attack, defense), multiplier)
    if as_json:
        click.echo(json.dumps({"damage": dealt, "multiplier": multiplier, "base": base}))
    else:
        click.echo(f"Damage: {dealt}\nbase {base:g} x type {multiplier:g}")
