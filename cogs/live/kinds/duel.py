"""Duels, against a member or the computer."""

from cogs.ui.battle.result import earnings, survivors, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.pictures.duel_cards import result_picture, versus_picture
from cogs.ui.screen import Button, Screen, Style, lines
from engine.combat.kernel import Battle
from engine.game.core.context import Game
from engine.game.core.live_battles import Report


def dress(scene: Scene, battle: Battle, screen: Screen) -> None:
    screen.title = title(scene)
    screen.picture = versus_picture(scene.t, scene.record)


async def ending(game: Game, scene: Scene, report: Report) -> Screen:
    t, record = scene.t, scene.record
    buttons = [
        Button(f"rematch:{record.id}", t("button.rematch"), "⚔️", Style.GREEN),
        Button(f"replay:{record.id}", t("replay.button"), "🎞️"),
    ]
    if record.kind == "practice":
        onward = [Button("capture", t("button.capture"), "🌿"), Button("climb", t("button.climb"), "🗼")]
    else:
        onward = [Button(f"board:{record.setup.ruleset}", t("button.leaderboard"), "🏆")]
    body = lines(verdict(scene, report), *earnings(scene, report))
    return Screen(
        title(scene), body, [buttons, onward], survivors(scene, report), picture=result_picture(t, record, report)
    )


def title(scene: Scene) -> str:
    record = scene.record
    kind = "rated" if record.context.get("rated") else record.kind
    return scene.t(f"duel.title.{kind}", ruleset=scene.t(f"ruleset.{record.setup.ruleset}"))
