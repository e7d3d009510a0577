"""What a side brings to a mercy battle, as `Side.kit`. With no kit it is a duellist, or a wild creature."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.stats import inner_at
from engine.combat.setup import Side


class _Kit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def kit(self) -> dict[str, Any]:
        return {type(self).__name__.lower(): self.model_dump(mode="json")}


class Soul(_Kit):
    """A fighter that picks and dodges."""

    lv: int
    hp: int | None = None
    """None: its fighter's share of the maximum."""
    weapon: str = "twig"
    armour: str = "old_shirt"
    items: tuple[str, ...] = ()
    stance: Literal["either", "fight", "spare"] = "either"
    """What it does with no pick. "either" fights, and spares as soon as it can."""


class Monster(_Kit):
    """A fighter that makes no secret pick: it fires volleys and, if a boss, strikes in plain sight."""

    hp: int
    attack: int
    df: int
    mercy: int = 0
    calm: int | None = None
    """What the right ACT adds to its mercy value. None: `calm_percent` of its HP."""
    thresholds: tuple[int, ...] = ()
    patterns: tuple[str, ...] = ()
    """Used in turn. Empty: its species' own."""
    karma: bool = False
    strike: int = 0
    """A boss's FIGHT: the attack value of its blow at the safest lane. 0: it has none."""


def kit_of(side: Side, rules: MercyParameters) -> Soul | Monster:
    if "monster" in side.kit:
        return Monster.model_validate(side.kit["monster"])
    if "soul" in side.kit:
        return Soul.model_validate(side.kit["soul"])
    if side.wild:
        return Monster(hp=30 + side.fighters[0].level // 4, attack=4, df=inner_at(rules.duel_lv) - 8)
    # Mail only once AT can get through it, so that a duel at any LV can be won by force.
    armour = "ring_mail" if rules.duel_lv in range(11, 20) else "old_shirt"
    return Soul(
        lv=rules.duel_lv, weapon="storm_rake" if rules.duel_lv == 20 else "twig", armour=armour, items=("cheese_bun",)
    )
