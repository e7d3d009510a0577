"""The names and buttons that every ruleset's frame is drawn with."""

from dataclasses import dataclass

from cogs.ui.markup import clip, icons, plain
from cogs.ui.screen import Button, Style
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord
from engine.game.creatures.names import shown_nickname

SIDE_ICONS = ("🔷", "🟢")
SIDE_MARKS = ("◆", "●")
SIDE_STYLES = (Style.BLUE, Style.GREEN)
"""Sides differ by shape as well as by colour."""


@dataclass(frozen=True, slots=True)
class Scene:
    t: Text
    record: BattleRecord

    @property
    def viewer(self) -> int | None:
        """A message that two members share may show the secrets of neither."""
        steered = self.record.steered
        return steered[0] if len(steered) == 1 else None

    @property
    def steered(self) -> list[int]:
        """The sides that need controls."""
        return [self.record.side_of(seat) for seat in self.record.steered]

    def trainer_label(self, side: int) -> str:
        """For a button or a picture, where markdown means nothing."""
        names = ", ".join(each.name for each in self.record.on_side(side) if each.name)
        return names or rival_name(self.t, self.record.kind.id)

    def trainer(self, side: int) -> str:
        """Ready for markdown."""
        return plain(clip(self.trainer_label(side), 24))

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

    def control(self, side: int, action: str, label: str, emoji: str = "", *, disabled: bool = False) -> Button:
        if len(self.steered) > 1:
            label = f"{SIDE_MARKS[side]} {label}"
        seat = self.record.setup.seats_on(side)[0]
        return Button(f"move:{self.record.id}:{seat}:{action}", label, emoji, SIDE_STYLES[side], disabled)


def rival_name(t: Text, kind: str) -> str:
    """Of a side that no member holds."""
    return t(key) if t.has(key := f"rival.{kind}") else t("rival.practice")
