"""One computer-run member: what it sees, and how it presses."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cli.demo.members import Member, Shown
from cli.demo.world import World
from engine.game.core.live_battles import LiveBattle


class Seen(NamedTuple):
    """An enabled button, as it was when the turn began."""

    shown: Shown
    id: str


@dataclass
class Computer:
    world: World
    member: Member
    place: int
    """Among its fellows. Habits add it to their delays, so that they do not all press at once."""
    fellows: frozenset[int]
    """The user ids of all computer members."""
    dice: random.Random
    _sight: Sequence[Seen] = ()
    _due_at: dict[tuple[int, str], float] = field(default_factory=dict)

    @property
    def battle(self) -> LiveBattle | None:
        under_way = (each for each in self.world.game.live.values() if not each.over)
        return next((e for e in under_way if any(p.user_id == self.member.id for p in e.record.participants)), None)

    async def is_free(self) -> bool:
        async with self.world.game.player_scope(self.world.who(self.member)) as scope:
            return await scope.is_free()

    def look(self, sight: Sequence[Seen]) -> None:
        self._sight, keys = sight, {(each.shown.id, each.id) for each in sight}
        self._due_at = {key: at for key, at in self._due_at.items() if key in keys}

    def sees(self, prefix: str) -> list[Seen]:
        """Newest first."""
        return [each for each in reversed(self._sight) if each.id.startswith(prefix)]

    def is_due(self, button: Seen, after: float, again: float = float("inf")) -> bool:
        """True once, `after` seconds from the first asking, and then every `again` seconds while the button shows."""
        key, now = (button.shown.id, button.id), self.world.clock.now() / 1000
        if now < self._due_at.setdefault(key, now + after):
            return False
        self._due_at[key] = now + again
        return True

    async def press(self, button: Seen) -> None:
        """Unless it has gone meanwhile. A refusal is an answer like any other."""
        if any(each["custom_id"] == button.id for each in button.shown.controls(button.id)):
            await self.member.actor.click(button.shown.message, custom_id=button.id)
