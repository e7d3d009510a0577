"""A guided fight: one piece of coaching at a time, then a recap."""

from cogs.live.kinds import default
from cogs.live.panel import Panel, small
from cogs.ui.battle.result import deciding_line, end_with, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.battles.ladder import ladder_button
from cogs.ui.widths import wrapped
from engine.combat.kernel import Battle
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.duels.tutorial import Tutorial, step_of, taught

COACHING_LINES = 3


@default.help_pages.register
def help_pages(kind: Tutorial, scene: Scene) -> list[str]:
    return [scene.t("lesson.help")]


@default.dress.register
def dress(kind: Tutorial, scene: Scene, battle: Battle, panel: Panel) -> None:
    t, step = scene.t, step_of(battle)
    key = step.held_key if panel.held and step.held_key else step.key
    values = {name: t(each) for name, each in step.names.items()}
    values |= {name: t.number(each) for name, each in step.figures.items()}
    coaching = t(f"lesson.{battle.setup.ruleset}.{key}", **values)
    welcome = t("lesson.set_aside" if kind.instead_of else "lesson.welcome")
    panel.log = wrapped(coaching, COACHING_LINES)
    panel.answer = panel.outcome or small(panel.answer if battle.commands else welcome)
    if panel.cue_at is not None:
        del panel.lines[panel.cue_at]
    if (shows := step.shows) is not None:
        panel.rows = [
            [
                each if each.id.split(":", 3)[3].startswith(shows) else each._replace(style=Style.GREY, disabled=True)
                for each in row
            ]
            for row in panel.rows
        ]


@default.ending.register
async def ending(kind: Tutorial, game: Game, scene: Scene, report: Report) -> Screen:
    t, ruleset = scene.t, scene.record.setup.ruleset
    body = verdict(scene, report)
    if report.counts:
        body = lines(body, deciding_line(scene, report), "", t("lesson.over"), t(f"lesson.{ruleset}.recap"))
    onward = [
        _way_back(scene, kind.instead_of),
        Button(f"lesson:{ruleset}", t("lesson.again"), "🔁"),
    ]
    others = [Button(f"lesson:{each}", t(f"ruleset.{each}"), "🎓") for each in taught() if each != ruleset]
    return end_with(t, Screen(t("lesson.title", ruleset=t(f"ruleset.{ruleset}")), body, [onward, others]))


def _way_back(scene: Scene, kind: str) -> Button:
    """To the kind of battle that was set aside."""
    t, ruleset = scene.t, scene.record.setup.ruleset
    match kind:
        case "tower":
            return Button(f"climb:{ruleset}", t("button.climb"), "🗼", Style.GREEN)
        case "delve":
            return Button("delve", t("lesson.delve"), "🕯️", Style.GREEN)
        case "practice" | "ghost":
            return Button(f"practice:{ruleset}", t("button.practice"), "🥊", Style.GREEN)
        case "ladder":
            return ladder_button(t, ruleset, Style.GREEN)
    return Button("capture", t("button.capture"), "🌿", Style.GREEN)
