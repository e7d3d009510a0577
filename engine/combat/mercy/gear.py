"""Weapons, armour, consumables and ACTs. Runs and saves store these ids: to rename one, list it in RENAMED."""

from typing import NamedTuple


class Equipment(NamedTuple):
    power: int
    """AT for a weapon, DF for armour."""
    price: int
    inv: int = 0


class Change(NamedTuple):
    """What an item or an ACT does. All but healing last for the battle."""

    heal: int = 0
    at: int = 0
    df: int = 0
    speed: int = 0
    foe_at: int = 0
    foe_df: int = 0


INV_WEAPON, INV_ARMOUR = "pressed_fern", "mist_veil"

WEAPONS = {
    "twig": Equipment(0, 0),
    "wooden_spoon": Equipment(3, 20),
    "garden_trowel": Equipment(5, 55),
    INV_WEAPON: Equipment(2, 60, inv=15),
    "iron_ladle": Equipment(8, 140),
    "storm_rake": Equipment(12, 350),
}
ARMOURS = {
    "old_shirt": Equipment(0, 0),
    "knit_scarf": Equipment(3, 20),
    "rain_cape": Equipment(7, 55),
    INV_ARMOUR: Equipment(5, 60, inv=30),
    "bark_vest": Equipment(11, 140),
    "ring_mail": Equipment(15, 350),
    "gilded_shell": Equipment(20, 999, inv=15),
}
ITEMS = {
    "cheese_bun": Change(heal=12),
    "corn_cake": Change(heal=24),
    "bean_feast": Change(heal=60),
    "mate_fizz": Change(heal=6, speed=1),
    "chili_drop": Change(heal=4, at=4),
    "clay_tonic": Change(heal=4, df=5),
}
ITEM_PRICES = {"cheese_bun": 8, "corn_cake": 20, "bean_feast": 60, "mate_fizz": 15, "chili_drop": 25, "clay_tonic": 25}
RENAMED: dict[str, str] = {}
"""The former ids of weapons, armour and items, to their present ones."""

ACTS = {
    "praise": Change(foe_df=-1),
    "play": Change(speed=1),
    "hum": Change(foe_at=-1),
    "feed": Change(foe_at=-1),
    "pet": Change(foe_df=-1),
    "wait": Change(df=1),
}
