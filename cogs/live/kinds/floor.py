"""A floor of the tower, or a room of the delve. Its ending is the lobby of the next."""

from cogs.ui.battle.result import earnings
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.lobby import floor_title, lobby_screen
from cogs.ui.screens.mercy_route import character_key
from engine.combat.kernel import Battle
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import VOID, Report
from engine.game.core.messages import Refusal
from engine.game.tower import climbing

ROW_LIMIT = 5
"""Discord's, for both the buttons in a row and the rows in a message."""


def dress(scene: Scene, battle: Battle, screen: Screen) -> None:
    record = scene.record
    screen.title = floor_title(scene.t, record.kind, record.context["floor"], record.setup.ruleset)


async def ending(game: Game, scene: Scene, report: Report) -> Screen:
    record = scene.record
    told = [_how_it_went(scene, report), *earnings(scene, report)]
    try:
        lobby = await climbing.status(game, Who(record.server_id, record.seats[0].user_id or 0), record.kind)
    except Refusal:  # the run has been left since
        return Screen(body=lines(*told), rows=[[Button("climb", scene.t("button.climb"), "🗼", Style.GREEN)]])
    screen = lobby_screen(scene.t, lobby, *told)
    if report.outcome.winner != 0:
        _offer(screen, Button(f"replay:{record.id}", scene.t("replay.button"), "🎞️"))
    elif not lobby.run.state.over:
        _offer(screen, Button(f"board:{lobby.run.state.ruleset}:{record.kind}", scene.t("button.leaderboard"), "🏆"))
    return screen


def _offer(screen: Screen, button: Button) -> None:
    """In the first row of buttons that has room."""
    for number, row in enumerate(screen.rows):
        if 0 < len(row) < ROW_LIMIT and isinstance(row[0], Button):
            screen.rows[number] = [*row, button]
            return
    if sum(map(bool, screen.rows)) < ROW_LIMIT:
        screen.rows.append([button])


def _how_it_went(scene: Scene, report: Report) -> str:
    t, outcome, context = scene.t, report.outcome, scene.record.context
    if outcome.reason == VOID:
        return t("result.void")
    if outcome.winner != 0:
        return t("run.out_of_time" if outcome.reason == "time" else "run.lost")
    if scene.record.setup.ruleset != "mercy":
        return t("run.cleared")
    fate = "spared" if outcome.reason == "spared" else "slain"
    if context["name"] and t.has(key := f"{character_key(context['name'])}.{fate}"):
        return f"*{t(key)}*"
    return t(f"route.{fate}", name=scene.name(1, 0))
