"""What any kind of battle shows. A kind with more to say registers a function of its own on these."""

import functools

from cogs.live.panel import Panel
from cogs.ui.battle.result import earnings, end_with, reasons, survivors, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Row, Screen, lines
from engine.combat.kernel import Battle
from engine.game.battles.first_battles import lacks_lesson
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleKind, Report


@functools.singledispatch
def title(kind: BattleKind, scene: Scene) -> str:
    return scene.t(f"ruleset.{scene.record.setup.ruleset}")


@functools.singledispatch
def caption(kind: BattleKind, scene: Scene) -> str:
    """A word or two at the top of a panel."""
    return ""


@functools.singledispatch
def dress(kind: BattleKind, scene: Scene, battle: Battle, panel: Panel) -> None:
    """Add to a player's panel whatever belongs to the kind."""


@functools.singledispatch
def help_pages(kind: BattleKind, scene: Scene) -> list[str]:
    """They come before the ruleset's, and state the goal in place of its first line."""
    return []


@functools.singledispatch
def forfeit_cost(kind: BattleKind, scene: Scene) -> str:
    key = f"forfeit.{kind.label}"
    return scene.t(key if scene.t.has(key) else "forfeit.duel")


async def lesson_rows(game: Game, scene: Scene) -> list[Row]:
    """For a result, since a quick catch or a challenge accepted at once leaves no time to take up the offer."""
    record, ruleset = scene.record, scene.record.setup.ruleset
    if scene.seat is None or not (player_id := record.participants[scene.seat].player_id):
        return []
    async with game.scope(record.server_id) as scope:
        lacks = await lacks_lesson(scope, player_id, ruleset)
    return [[Button(f"lesson:{ruleset}", scene.t("lesson.button"), "🎓")]] if lacks else []


@functools.singledispatch
async def ending(kind: BattleKind, game: Game, scene: Scene, report: Report) -> Screen:
    body = lines(verdict(scene, report), *earnings(scene, report), *reasons(scene, report))
    return end_with(scene.t, Screen(body=body, fields=survivors(scene, report)))
