"""The names and buttons that every ruleset's frame is drawn with."""

from dataclasses import dataclass

from cogs.ui.markup import clip, icons, plain
from cogs.ui.screen import Button, Style
from cogs.ui.screens.mercy_route import character_key
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord

SEAT_ICONS = ("🔷", "🟢")
SEAT_MARKS = ("◆", "●")
SEAT_STYLES = (Style.BLUE, Style.GREEN)
"""Seats differ by shape as well as by colour."""


@dataclass(frozen=True, slots=True)
class Scene:
    t: Text
    record: BattleRecord

    @property
    def steered(self) -> list[int]:
        """The seats that need controls."""
        return [number for number, seat in enumerate(self.record.seats) if seat.user_id]

    def trainer(self, seat: int) -> str:
        """Ready for markdown."""
        name = self.record.seats[seat].name
        return plain(clip(name, 24)) if name else self.t(f"rival.{self.record.kind}")

    def label(self, seat: int, slot: int) -> str:
        """A creature's name for a button, where markdown means nothing."""
        if seat and (character := self.record.context.get("name")):
            return self.t(f"{character_key(character)}.name")
        nicknames = self.record.seats[seat].nicknames
        nickname = nicknames[slot] if slot < len(nicknames) else ""
        return nickname or self.t.species(self.record.setup.sides[seat].fighters[slot].species)

    def name(self, seat: int, slot: int, limit: int = 20) -> str:
        """A creature's name, ready for markdown."""
        return plain(clip(self.label(seat, slot), limit))

    def icons(self, seat: int, slot: int) -> str:
        return icons(self.record.setup.sides[seat].fighters[slot].elements)

    def control(self, seat: int, action: str, label: str, emoji: str = "", *, disabled: bool = False) -> Button:
        if len(self.steered) > 1:
            label = f"{SEAT_MARKS[seat]} {label}"
        return Button(f"move:{self.record.id}:{seat}:{action}", label, emoji, SEAT_STYLES[seat], disabled)
