"""A floor of the tower, or a room of the delve. Its ending is the lobby of the next."""

from cogs.live.kinds import default
from cogs.live.panel import Panel, small
from cogs.ui.battle.result import earnings, end_with, in_brief, reasons, replay_button, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.lobby import lobby_screen
from cogs.ui.screens.twists import twist_name
from cogs.ui.widths import label_width
from engine.combat.interface import RunStyle
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import Report
from engine.game.core.messages import Refusal
from engine.game.tower import climbing
from engine.game.tower.stakes import Stakes, character_key

LONGEST_CAPTION = 130
"""Pixels."""


@default.caption.register
def caption(kind: Stakes, scene: Scene) -> str:
    """A single twist goes here, to save a line. Then the floor shows only if there is room."""
    floor = scene.t(f"panel.{kind.id}", floor=kind.floor)
    if len(kind.twists) != 1:
        return floor
    name = twist_name(scene.t, kind.twists[0])
    return both if label_width(both := f"{floor} · {name}") <= LONGEST_CAPTION else name


@default.dress.register
def dress(kind: Stakes, scene: Scene, battle: Battle, panel: Panel) -> None:
    if len(kind.twists) > 1:
        panel.notice = small(" · ".join(twist_name(scene.t, each) for each in kind.twists))


@default.ending.register
async def ending(kind: Stakes, game: Game, scene: Scene, report: Report) -> Screen:
    t, record, won = scene.t, scene.record, report.outcome.winner == 0
    why = in_brief(scene, report) if won else reasons(scene, report)
    told = [_how_it_went(kind, scene, report), *why, *earnings(scene, report)]
    try:
        lobby = await climbing.status(game, Who(record.server_id, record.participants[0].user_id or 0), kind.id)
    except Refusal:  # the run has been left since
        return end_with(t, Screen(body=lines(*told), rows=[[Button("climb", t("button.climb"), "🗼", Style.GREEN)]]))
    free = []
    if report.counts and not won:
        free = [replay_button(scene)]
    elif not lobby.run.state.over:
        free = [Button(f"board:{lobby.run.state.ruleset}:{kind.id}", t("button.leaderboard"), "🏆")]
    return end_with(t, lobby_screen(t, lobby, *told), *free)


def _how_it_went(stakes: Stakes, scene: Scene, report: Report) -> str:
    t, outcome = scene.t, report.outcome
    if not report.counts:
        return verdict(scene, report)
    if outcome.winner != 0:
        return t("run.out_of_time" if outcome.reason == "time" else "run.lost")
    won = t(f"run.won.{stakes.id}", floor=stakes.floor)  # the title above it names the next one
    if RULESETS[scene.record.setup.ruleset].run_style is RunStyle.PARTY:
        return f"{t('run.cleared')} {won}"
    fate = "spared" if outcome.reason == "spared" else "slain"
    if stakes.name and t.has(key := f"{character_key(stakes.name)}.{fate}"):
        told = f"*{t(key)}*"
    else:
        told = t(f"route.{fate}", name=scene.name(1, 0))
    return lines(told, None if stakes.stray else won)
