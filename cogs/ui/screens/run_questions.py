"""What a climber is asked before something is lost."""

from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.mercy_route import ware_effect
from cogs.ui.screens.saves import whereabouts
from cogs.ui.text import Text
from engine.game.tower.climbing import Spot
from engine.game.tower.leaving import Leaving
from engine.game.tower.merchant import Wasteful
from engine.game.tower.snapshots import LEFT_CLIMB


def leave_question(t: Text, plan: Leaving) -> Screen:
    body = lines(
        t("run.leave_warning", floor=plan.run.state.floor),
        t("run.leave_kept", slot=LEFT_CLIMB) if plan.kept else None,
        t("run.leave_replaces", where=whereabouts(t, plan.replaces)) if plan.replaces else None,
    )
    confirm = Button(f"confirm:leave:{plan.run.id}", t("run.leave"), "🚪", Style.RED)
    return Screen(body=body, rows=[[confirm]], colour=WARNING)


def waste_question(t: Text, waste: Wasteful, spot: Spot, deed: str) -> Screen:
    """`deed` is the menu that was picked from."""
    item, lost = (f"**{t(f'item.{each}')}** ({ware_effect(t, each)})" for each in (waste.item, waste.lost))
    buttons = [
        Button(f"confirm:{deed}:{spot.run_id}:{spot.step}:{waste.item}", t(f"run.anyway.{deed}"), style=Style.RED),
        Button(f"lobby:{spot.run_id}", t("button.back")),
    ]
    return Screen(body=t(f"run.waste.{deed}", item=item, lost=lost), rows=[buttons], colour=WARNING)
