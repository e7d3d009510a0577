"""Duels, against a member or the computer."""

from cogs.ui.frames.result import earnings, survivors, verdict
from cogs.ui.frames.scene import Scene
from cogs.ui.pictures.duel_cards import result_picture, versus_picture
from cogs.ui.screen import Button, Screen, Style, lines
from engine.combat.kernel import Battle
from engine.game.game import Game
from engine.game.live import Report


def dress(scene: Scene, battle: Battle, screen: Screen) -> None:
    screen.title = title(scene)
    screen.picture = versus_picture(scene.t, scene.bout)


async def ending(game: Game, scene: Scene, report: Report) -> Screen:
    t, bout = scene.t, scene.bout
    buttons = [
        Button(f"rematch:{bout.id}", t("button.rematch"), "⚔️", Style.GREEN),
        Button(f"replay:{bout.id}", t("replay.button"), "🎞️"),
    ]
    if bout.kind == "practice":
        onward = [Button("capture", t("button.capture"), "🌿"), Button("climb", t("button.climb"), "🗼")]
    else:
        onward = [Button(f"board:{bout.setup.ruleset}", t("button.leaderboard"), "🏆")]
    body = lines(verdict(scene, report), *earnings(scene, report))
    return Screen(
        title(scene), body, [buttons, onward], survivors(scene, report), picture=result_picture(t, bout, report)
    )


def title(scene: Scene) -> str:
    bout = scene.bout
    kind = "rated" if bout.context.get("rated") else bout.kind
    return scene.t(f"duel.title.{kind}", ruleset=scene.t(f"ruleset.{bout.setup.ruleset}"))
