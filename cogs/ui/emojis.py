"""The application's emojis, for portraits and bars. Every screen reads as well before they arrive."""

import functools
import math
import re

from cogs.ui import markup

BAR_COLOURS = ("green", "amber", "red", "gold")
QUARTERS = 4
_MENTION = re.compile(r"<:(\w+):\d+>")


def portrait_key(species_id: str) -> str:
    return f"p_{species_id}"


def bar_key(colour: str, quarters: int) -> str:
    return f"bar{quarters}_{colour}" if quarters else "bar0"


BAR_KEYS = tuple(dict.fromkeys(bar_key(colour, part) for colour in BAR_COLOURS for part in range(QUARTERS + 1)))


class Emojis:
    def __init__(self) -> None:
        self.mentions: dict[str, str] = {}
        """By key. An emoji's name starts with its key."""

    def portrait(self, species_id: str) -> str:
        return self.mentions.get(portrait_key(species_id), "")

    def bar(self, value: float, full: float, cells: int, colour: str = "") -> str:
        """Empty only at nothing, and full only at everything. With no colour, it reddens as it empties."""
        share, steps = min(1, value / full), QUARTERS * cells
        colour = colour or ("green" if share > 0.5 else "amber" if share > 0.25 else "red")
        filled = steps if share == 1 else min(steps - 1, math.ceil(share * steps))
        try:
            return "".join(map(self.mentions.__getitem__, _cell_keys(colour, filled, cells)))
        except KeyError:
            return markup.bar(value, full, cells * 3 // 2)


@functools.cache
def _cell_keys(colour: str, filled: int, cells: int) -> tuple[str, ...]:
    return tuple(bar_key(colour, max(0, min(QUARTERS, filled - QUARTERS * cell))) for cell in range(cells))


def without_emojis(text: str) -> str:
    return _MENTION.sub(lambda found: "" if found[1][:3] != "bar" else "▱" if found[1][3] < "2" else "▰", text)
