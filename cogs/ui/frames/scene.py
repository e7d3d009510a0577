"""The names and buttons that every ruleset's frame is drawn with."""

from dataclasses import dataclass

from cogs.ui.markup import clip, icons, plain
from cogs.ui.screen import Button, Style
from cogs.ui.screens.route import character_key
from cogs.ui.text import Text
from engine.game.live import Bout

SEAT_ICONS = ("🔷", "🟢")
SEAT_MARKS = ("◆", "●")
SEAT_STYLES = (Style.BLUE, Style.GREEN)
"""Seats differ by shape as well as by colour."""


@dataclass(frozen=True, slots=True)
class Scene:
    t: Text
    bout: Bout

    @property
    def steered(self) -> list[int]:
        """The seats that need controls."""
        return [number for number, seat in enumerate(self.bout.seats) if seat.user_id]

    def trainer(self, seat: int) -> str:
        """Ready for markdown."""
        name = self.bout.seats[seat].name
        return plain(clip(name, 24)) if name else self.t(f"rival.{self.bout.kind}")

    def label(self, seat: int, slot: int) -> str:
        """A creature's name for a button, where markdown means nothing."""
        if seat and (character := self.bout.context.get("name")):
            return self.t(f"{character_key(character)}.name")
        nicknames = self.bout.seats[seat].nicknames
        nickname = nicknames[slot] if slot < len(nicknames) else ""
        return nickname or self.t.species(self.bout.setup.sides[seat].fighters[slot].species)

    def name(self, seat: int, slot: int, limit: int = 20) -> str:
        """A creature's name, ready for markdown."""
        return plain(clip(self.label(seat, slot), limit))

    def icons(self, seat: int, slot: int) -> str:
        return icons(self.bout.setup.sides[seat].fighters[slot].elements)

    def control(self, seat: int, action: str, label: str, emoji: str = "", *, disabled: bool = False) -> Button:
        if len(self.steered) > 1:
            label = f"{SEAT_MARKS[seat]} {label}"
        return Button(f"move:{self.bout.id}:{seat}:{action}", label, emoji, SEAT_STYLES[seat], disabled)
