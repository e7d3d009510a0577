"""What a kind of battle adds to its ruleset's frame, and how it ends."""

from typing import Protocol

from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Screen
from engine.combat.kernel import Battle
from engine.game.core.context import Game
from engine.game.core.live_battles import Report


class Presenter(Protocol):
    """Met by a module with these two functions."""

    def dress(self, scene: Scene, battle: Battle, screen: Screen) -> None:
        """Give a live frame its title, and anything else that belongs to the kind."""

    async def ending(self, game: Game, scene: Scene, report: Report) -> Screen: ...
