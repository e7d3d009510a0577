"""A battle as one viewer sees it: their side, their language, and what everyone is called."""

from dataclasses import dataclass

from cogs.ui.markup import clip, icons, plain
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord
from engine.game.creatures.names import shown_nickname

SIDE_ICONS = ("🔷", "🟢")
SIDE_MARKS = ("◆", "●")
"""Sides differ by shape as well as by colour."""


@dataclass(frozen=True, slots=True)
class Scene:
    t: Text
    record: BattleRecord
    seat: int | None = None
    """The viewer's; None for a spectator."""

    @property
    def side(self) -> int:
        """The viewer's own. A spectator watches from the first."""
        return 0 if self.seat is None else self.record.side_of(self.seat)

    @property
    def foe(self) -> int:
        return 1 - self.side

    def trainer_label(self, side: int) -> str:
        """For a button or a picture, where markdown means nothing."""
        names = ", ".join(each.name for each in self.record.on_side(side) if each.name)
        return names or rival_name(self.t, self.record.kind.id)

    def trainer(self, side: int, limit: int = 24) -> str:
        """Ready for markdown."""
        return plain(clip(self.trainer_label(side), limit))

    def label(self, side: int, slot: int) -> str:
        """A creature's name for a button, where markdown means nothing."""
        record = self.record
        if key := record.kind.name_key(side):
            return self.t(key)
        nickname = shown_nickname(record.nickname(side, slot))
        return nickname or self.t.species(record.setup.sides[side].fighters[slot].species)

    def name(self, side: int, slot: int, limit: int = 20) -> str:
        """A creature's name, ready for markdown."""
        return plain(clip(self.label(side, slot), limit))

    def icons(self, side: int, slot: int) -> str:
        return icons(self.record.setup.sides[side].fighters[slot].elements)

    def portrait(self, side: int, slot: int) -> str:
        """One emoji: its first element, until its portrait has been uploaded."""
        fighter = self.record.setup.sides[side].fighters[slot]
        return self.t.emojis.portrait(fighter.species) or icons(fighter.elements[:1])


def rival_name(t: Text, kind: str) -> str:
    """Of a side that no member holds."""
    return t(key) if t.has(key := f"rival.{kind}") else t("rival.practice")
