"""Duels, against a member or the computer."""

from cogs.live.kinds import default
from cogs.ui.battle.result import earnings, survivors, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.pictures.duel_cards import result_picture, versus_picture
from cogs.ui.screen import Button, Picture, Screen, Style, lines
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.kinds import Duel, Ghost, Practice


@default.banner.register
def banner(kind: Duel, scene: Scene) -> Picture:
    return versus_picture(scene.t, scene.record)


@default.ending.register
async def ending(kind: Duel | Practice | Ghost, game: Game, scene: Scene, report: Report) -> Screen:
    t, record = scene.t, scene.record
    buttons = [
        Button(f"rematch:{record.id}", t("button.rematch"), "⚔️", Style.GREEN),
        Button(f"replay:{record.id}", t("replay.button"), "🎞️"),
    ]
    if isinstance(kind, Practice):
        onward = [Button("capture", t("button.capture"), "🌿"), Button("climb", t("button.climb"), "🗼")]
    else:
        onward = [Button(f"board:{record.setup.ruleset}", t("button.leaderboard"), "🏆")]
    body = lines(verdict(scene, report), *earnings(scene, report))
    return Screen(
        title(kind, scene), body, [buttons, onward], survivors(scene, report), picture=result_picture(t, record, report)
    )


@default.title.register
def title(kind: Duel | Practice | Ghost, scene: Scene) -> str:
    record = scene.record
    return scene.t(f"duel.title.{record.kind.label}", ruleset=scene.t(f"ruleset.{record.setup.ruleset}"))
