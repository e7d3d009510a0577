"""What a trait's deeds mean under tempo."""

from collections.abc import Sequence

from engine.combat.tempo.effects import Effects, open_to
from engine.combat.tempo.state import Corner, Creature
from engine.combat.traits.definitions import Deed, Whom
from engine.combat.traits.hooks import Hooks

STATUS_OF = {Deed.BURN: "burn", Deed.PARALYSE: "paralysis", Deed.LULL: "sleep"}


class TempoHooks(Hooks[Creature]):
    __slots__ = ("corners", "effects")

    def __init__(self, corners: tuple[Corner, Corner], effects: Effects) -> None:
        super().__init__("tempo", effects.emit)
        self.corners, self.effects = corners, effects

    def reach(self, whom: Whom, holder: Creature, foe: Creature | None) -> Sequence[Creature]:
        if whom is Whom.FOE and foe and not foe.hp:  # its replacement has done nothing to earn it
            return ()
        return (self.corners[1 - holder.side if whom in (Whom.FOE, Whom.FOES) else holder.side].active,)

    def would_change(self, target: Creature, deed: Deed, now: int) -> bool:
        if deed is Deed.HASTEN:
            return any(slot.ready_at > now for slot in target.slots)
        return open_to(self.corners[target.side], STATUS_OF[deed], now)

    def add_shield(self, target: Creature, amount: int) -> int:
        self.corners[target.side].shield += amount
        return self.corners[target.side].shield

    def hasten(self, target: Creature, ms: int, now: int) -> None:
        corner = self.corners[target.side]
        for slot in target.slots:
            slot.ready_at -= ms
        corner.act_at = max(now, corner.free_at)

    def delay(self, target: Creature, ms: int, now: int) -> None:
        corner = self.corners[target.side]
        corner.hold_until(max(now, corner.free_at) + ms)

    def afflict(self, target: Creature, deed: Deed, ms: int, by: Creature, now: int) -> None:
        self.effects.afflict(self.corners[target.side], STATUS_OF[deed], now, ms)
