"""A battle against a member's defence team."""

from cogs.live.kinds import default
from cogs.ui.battle.result import earnings, end_with, reasons, replay_button, survivors, verdict
from cogs.ui.battle.result_card import result_picture
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.titles import duel_title
from cogs.ui.screen import Screen, Style, lines
from cogs.ui.screens.battles.ladder import board_button, ladder_button
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.ladder_points import LadderDuel


@default.ending.register
async def ending(kind: LadderDuel, game: Game, scene: Scene, report: Report) -> Screen:
    t = scene.t
    onward = [ladder_button(t, kind.format_key, Style.GREEN), board_button(t, kind.format_key)]
    body = lines(verdict(scene, report), *earnings(scene, report), *reasons(scene, report))
    screen = Screen(title(kind, scene), body, [onward], survivors(scene, report))
    screen.picture = result_picture(t, scene.record, report)
    return end_with(t, screen, replay_button(scene))


@default.title.register
def title(kind: LadderDuel, scene: Scene) -> str:
    return duel_title(scene.t, scene.record)
