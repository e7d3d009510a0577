"""A battle as one viewer sees it: their side, their language, and what everyone is called."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from cogs.ui.emojis import portrait_key
from cogs.ui.markup import ELEMENT_ICONS, icons, inert
from cogs.ui.text import Text
from engine.combat.setup import SIDES, Fighter
from engine.game.core.live_battles import BattleRecord
from engine.game.creatures.names import shown_nickname

T = TypeVar("T")

SIDE_ICONS = ("🔷", "🔴")
"""In a film's colours. They differ by shape too."""


@dataclass(frozen=True)
class Scene:
    """What never changes in a battle is worked out once, because a message keeps its scene from frame to frame."""

    t: Text
    record: BattleRecord
    seat: int | None = None
    """The viewer's; None for a spectator."""

    @cached_property
    def side(self) -> int:
        """The viewer's own. A spectator watches from the first."""
        return 0 if self.seat is None else self.record.side_of(self.seat)

    @cached_property
    def foe(self) -> int:
        return 1 - self.side

    def kept(self, place: Hashable, make: Callable[[], T], state: object = None) -> T:
        """What was last made for `place`, unless `state` has changed. That must hold all that it depends on."""
        last = self._kept.get(place)
        if not last or last[0] != state:
            last = self._kept[place] = state, make()
        made: T = last[1]
        return made

    @cached_property
    def _kept(self) -> dict[Hashable, tuple[object, Any]]:
        return {}

    def trainer_label(self, side: int) -> str:
        """For a button or a picture, where markdown means nothing."""
        return self._trainers[side]

    def trainer(self, side: int, limit: int = 24) -> str:
        """Ready for markdown."""
        return inert(self._trainers[side], limit)

    def label(self, side: int, slot: int) -> str:
        """A creature's name for a button, where markdown means nothing."""
        return self._labels[side][slot]

    def labels(self, side: int) -> tuple[str, ...]:
        return self._labels[side]

    def name(self, side: int, slot: int, limit: int = 20) -> str:
        """A creature's name, ready for markdown."""
        return inert(self._labels[side][slot], limit)

    def species(self, side: int, slot: int) -> str:
        """The form that it fights in, if the pack still has that."""
        fighter = self.record.setup.sides[side].fighters[slot]
        return fighter.form if fighter.form in self.t.pack.species else fighter.species

    def is_grown(self, fighter: Fighter) -> bool:
        """Whether it fights in a form that it has yet to reach. A low level or a ban can also make it younger."""
        pack = self.t.pack
        line = [each.id for each in pack.line_of(own)] if (own := pack.species.get(fighter.species)) else []
        return fighter.form in line and line.index(fighter.form) > line.index(fighter.species)

    @cached_property
    def has_grown(self) -> bool:
        return any(self.is_grown(each) for team in self.record.setup.sides for each in team.fighters)

    def icons(self, side: int, slot: int) -> str:
        return icons(self.record.setup.sides[side].fighters[slot].elements)

    def portrait(self, side: int, slot: int) -> str:
        """One emoji: its first element, until its portrait has been uploaded."""
        keys, elements = self._portraits[side]
        return self.t.emojis.mentions.get(keys[slot], elements[slot])

    def portraits(self, side: int) -> list[str]:
        return [*map(self.t.emojis.mentions.get, *self._portraits[side])]

    @cached_property
    def _portraits(self) -> list[tuple[list[str], list[str]]]:
        return [
            (
                [portrait_key(self.species(side, slot)) for slot in range(len(team.fighters))],
                [ELEMENT_ICONS[each.elements[0]] for each in team.fighters],
            )
            for side, team in enumerate(self.record.setup.sides)
        ]

    @cached_property
    def _trainers(self) -> tuple[str, ...]:
        names = (", ".join(each.name for each in self.record.on_side(side) if each.name) for side in SIDES)
        return tuple(each or rival_name(self.t, self.record.kind.id) for each in names)

    @cached_property
    def _labels(self) -> tuple[tuple[str, ...], ...]:
        def label(side: int, slot: int) -> str:
            if key := self.record.kind.name_key(side):
                return self.t(key)
            return shown_nickname(self.record.nickname(side, slot)) or self.t.species(self.species(side, slot))

        return tuple(
            tuple(label(side, slot) for slot in range(len(team.fighters)))
            for side, team in enumerate(self.record.setup.sides)
        )


def rival_name(t: Text, kind: str) -> str:
    """Of a side that no member holds."""
    return t(key) if t.has(key := f"rival.{kind}") else t("rival.practice")
