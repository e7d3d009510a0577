"""`wildring calc mercy`."""

import json

import click

from engine.combat.mercy.stats import MAX_LV, damage_taken, hp_bonus, inner_df


@click.command("mercy", context_settings={"show_default": True})
@click.option("--attack", type=click.IntRange(0, 10_000), required=True, help="The attack's value.")
@click.option("--lv", type=click.IntRange(1, MAX_LV), required=True, help="The target's LV.")
@click.option("--hp", type=click.IntRange(1, 10_000), required=True, help="The target's HP before the hit.")
@click.option("--armor", type=click.IntRange(0, 10_000), default=0, help="The DF of its armour.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(*, attack: int, lv: int, hp: int, armor: int, as_json: bool) -> None:
    """The damage taken from one bullet under mercy."""
    df = inner_df(lv) + armor
    taken = damage_taken(attack, hp, df)
    if as_json:
        click.echo(json.dumps({"damage": taken, "bonus": hp_bonus(hp), "df": df}))
    else:
        click.echo(f"Damage: {taken}\nattack {attack} + bonus {hp_bonus(hp)} - round(DF {df} / 5), at least 1")
