"""What any kind of battle shows. A kind with more to say registers a function of its own on these."""

import functools

from cogs.ui.battle.result import earnings, survivors, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Screen, lines
from engine.combat.kernel import Battle
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleKind, Report


@functools.singledispatch
def dress(kind: BattleKind, scene: Scene, battle: Battle, screen: Screen) -> None:
    """Give a live frame its title, and anything else that belongs to the kind."""


@functools.singledispatch
async def ending(kind: BattleKind, game: Game, scene: Scene, report: Report) -> Screen:
    return Screen(body=lines(verdict(scene, report), *earnings(scene, report)), fields=survivors(scene, report))
