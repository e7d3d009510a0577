"""Duels, against a member or the computer."""

from cogs.live.kinds import default
from cogs.ui.battle.result import earnings, end_with, reasons, replay_button, survivors, verdict
from cogs.ui.battle.result_card import result_picture
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.titles import duel_title
from cogs.ui.screen import Button, Screen, Style, lines
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.kinds import Duel, Ghost, Practice


@default.ending.register
async def ending(kind: Duel | Practice | Ghost, game: Game, scene: Scene, report: Report) -> Screen:
    t, record = scene.t, scene.record
    onward = [Button(f"rematch:{record.id}", t("button.rematch"), "⚔️", Style.GREEN)]
    if isinstance(kind, Practice):
        onward += [Button("capture", t("button.capture"), "🌿"), Button("climb", t("button.climb"), "🗼")]
    else:
        onward.append(Button(f"board:{kind.format_played(record.setup.ruleset)}", t("button.leaderboard"), "🏆"))
    body = lines(verdict(scene, report), *earnings(scene, report), *reasons(scene, report))
    screen = Screen(
        title(kind, scene), body, [onward, *await default.lesson_rows(game, scene)], survivors(scene, report)
    )
    if scene.seat is None or record.is_solo:  # between members, the card is in the channel
        screen.picture = result_picture(t, record, report)
    return end_with(t, screen, replay_button(scene))


@default.title.register
def title(kind: Duel | Practice | Ghost, scene: Scene) -> str:
    return duel_title(scene.t, scene.record)
