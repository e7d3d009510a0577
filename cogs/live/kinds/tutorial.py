"""The guided fight: one piece of coaching at a time, chosen by what is on screen."""

from cogs.live.kinds import default
from cogs.live.panel import Panel
from cogs.ui.battle.result import verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.widths import wrapped
from engine.combat.kernel import Battle
from engine.combat.tempo.view import GUARD, TempoView
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.tutorial import NAP_SECONDS, Tutorial

FIRST_LESSON_MS = 8000
COACHING_LINES = 4


@default.dress.register
def dress(kind: Tutorial, scene: Scene, battle: Battle, panel: Panel) -> None:
    panel.log = wrapped(f"🎓 {scene.t(f'lesson.{_step(battle)}')}", COACHING_LINES)


@default.ending.register
async def ending(kind: Tutorial, game: Game, scene: Scene, report: Report) -> Screen:
    t = scene.t
    onward = [Button("capture", t("button.capture"), "🌿", Style.GREEN), Button("lesson", t("lesson.again"), "🎓")]
    return Screen(t("lesson.title"), t("lesson.recap") if report.counts else verdict(scene, report), [onward])


def _step(battle: Battle) -> str:
    view = battle.view_as(TempoView, 0)
    own, foe = view.corners
    if foe.winding:
        if own.guard_left >= foe.lands_in or (own.queued == GUARD and own.guard_in < foe.lands_in):
            return "guarded"
        return "windup" if own.guard_in < foe.lands_in else "no_guard"
    if battle.now < FIRST_LESSON_MS:
        return "queued" if battle.commands else "cooldowns"
    if battle.now > 1000 * NAP_SECONDS:
        return "finish"
    return "elements" if any(each.move.power and each.edge > 1 for each in own.moves) else "no_elements"
