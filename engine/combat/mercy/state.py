"""One side of a mercy battle, as it changes."""

from typing import NamedTuple

from engine.combat.mercy import stats
from engine.combat.mercy.gear import ACTS, ARMOURS, WEAPONS, Change
from engine.combat.mercy.kit import Monster, Soul, kit_of
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.volleys import LANES, Volley
from engine.combat.rounding import round_half_up
from engine.combat.setup import Side

PICKS_SHOWN = 3


class Pick(NamedTuple):
    """What a soul did in a past exchange, as both sides saw it."""

    deed: str
    daring: bool
    """It had a safer lane in reach."""


class Party:
    def __init__(self, side: int, entered: Side, rules: MercyParameters) -> None:
        fighter, kit = entered.fighters[0], kit_of(entered, rules)
        self.side = side
        self.soul = kit if isinstance(kit, Soul) else None
        if isinstance(kit, Soul):
            weapon, armour = WEAPONS[kit.weapon], ARMOURS[kit.armour]
            self.threat = Monster(
                hp=stats.max_hp(kit.lv), attack=rules.duel_attack, df=stats.inner_df(kit.lv) + armour.power
            )
            self.at = stats.inner_at(kit.lv) + weapon.power
            self.inv_frames = rules.inv_frames + weapon.inv + armour.inv
            self.items = list(kit.items)
        else:
            self.threat, self.at, self.inv_frames, self.items = kit, 0, 0, []
        self.max_hp, self.attack, self.df, self.mercy = (
            self.threat.hp,
            self.threat.attack,
            self.threat.df,
            self.threat.mercy,
        )
        self.hp = max(1, round_half_up(self.max_hp * fighter.health))
        if self.soul and self.soul.hp is not None:
            self.hp = stats.entry_hp(self.soul.lv, self.soul.hp)
        self.calm = -(-self.max_hp * rules.calm_percent // 100) if self.threat.calm is None else self.threat.calm
        self.patterns = self.threat.patterns or (fighter.pattern,)
        self.calmed_by = fighter.calmed_by or tuple(ACTS)[:2]
        self.speed = rules.speed
        self.lane = LANES // 2
        self.kr = 0
        self.picks: tuple[Pick, ...] = ()
        """The last `PICKS_SHOWN`, oldest first."""

        # Dealt afresh for each exchange.
        self.incoming: Volley = ()
        self.wants = ""
        """The ACT that would calm it now."""
        self.offered: tuple[str, ...] = ()
        """The ACTs it may try on its opponent."""
        self.laid_out: tuple[str, ...] = ()
        """`offered`, in the order of its buttons."""
        self.striking = False
        """A boss that will FIGHT, from the lane where it now stands."""
        self.nearness_before = 0.0
        """To being spared, before the last exchange."""
        self.picked_lane: int | None = None
        self.picked_deed = self.last_deed = ""
        self.chose_last_lane = self.chose_last_deed = False
        self.brought = tuple(dict.fromkeys(self.items))

    def heal(self, amount: int) -> int:
        """Never past the maximum, and never taking away what an inn added."""
        gained = max(0, min(amount, self.max_hp - self.hp))
        self.hp += gained
        return gained

    def gap_to(self, other: "Party") -> int:
        """Below zero, `other` can spare this side."""
        return stats.mercy_gap(self.hp, self.df, other.at, self.mercy)


def apply_change(change: Change, own: Party, foe: Party) -> int:
    """Returns the HP gained."""
    own.at += change.at
    own.df += change.df
    own.speed = min(LANES - 1, own.speed + change.speed)
    foe.df += change.foe_df
    foe.attack += change.foe_at
    foe.at += change.foe_at
    return own.heal(change.heal)
