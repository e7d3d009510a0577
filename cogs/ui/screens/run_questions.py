"""What a climber is asked: by which rules to climb, and before something is lost."""

from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.screens.player.help import ruleset_summaries
from cogs.ui.screens.saves import leaving_lines
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.game.tower.climbing import Spot
from engine.game.tower.leaving import Leaving
from engine.game.tower.merchant import Wasteful


def ruleset_question(t: Text) -> Screen:
    choices = [Button(f"climb:{each}", t(f"ruleset.{each}"), style=Style.BLUE) for each in RULESETS]
    body = lines(t("run.rulesets.body"), "", *ruleset_summaries(t))
    return Screen(t("run.rulesets.title"), body, [choices, [Button("climb", t("button.back"))]])


def leave_question(t: Text, plan: Leaving) -> Screen:
    body = lines(t("run.leave_warning", floor=plan.run.state.floor), *leaving_lines(t, plan))
    confirm = Button(f"confirm:leave:{plan.run.id}", t("run.leave"), "🚪", Style.RED)
    return Screen(body=body, rows=[[confirm]], colour=WARNING)


def afresh_question(t: Text, plan: Leaving, ruleset: str) -> Screen:
    state = plan.run.state
    buttons = [
        Button(f"lobby:{plan.run.id}", t("button.back")),
        Button(
            f"confirm:afresh:{plan.run.id}:{ruleset}", f"{t('run.again')} · {t(f'ruleset.{ruleset}')}", "🗼", Style.RED
        ),
    ]
    warning = t("run.afresh_warning" if state.over else "run.leave_warning", floor=state.floor)
    body = lines(warning, *leaving_lines(t, plan))
    return Screen(body=body, rows=[buttons], colour=WARNING)


def waste_question(t: Text, waste: Wasteful, spot: Spot, deed: str) -> Screen:
    """`deed` is the menu that was picked from."""
    item, lost = (f"**{t(f'item.{each}')}** ({ware_effect(t, each)})" for each in (waste.item, waste.lost))
    buttons = [
        Button(f"confirm:{deed}:{spot.run_id}:{spot.step}:{waste.item}", t(f"run.anyway.{deed}"), style=Style.RED),
        Button(f"lobby:{spot.run_id}", t("button.back")),
    ]
    return Screen(body=t(f"run.waste.{deed}", item=item, lost=lost), rows=[buttons], colour=WARNING)
