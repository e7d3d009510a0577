"""A frame for a ruleset that has no painter of its own: HP, the log, and a button for each action."""

from cogs.ui.battle.log import recent_lines
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import bar
from cogs.ui.screen import Row, Screen, lines
from engine.combat.interface import View
from engine.combat.kernel import Battle
from engine.combat.setup import SIDES


def paint(view: View, scene: Scene, battle: Battle) -> Screen:
    teams = [
        lines(
            f"{SIDE_ICONS[side]} **{scene.trainer(side)}**",
            *(f"{bar(each.hp, each.max_hp)} {scene.name(side, slot)}" for slot, each in enumerate(battle.vitals(side))),
        )
        for side in SIDES
    ]
    rows: list[Row] = [
        [
            scene.control(scene.record.side_of(seat), action, scene.t(f"{battle.setup.ruleset}.action.{action}"))
            for action in battle.actions(seat)[:5]
        ]
        for seat in scene.record.steered
    ]
    return Screen(body="\n\n".join([*teams, recent_lines(scene, battle.events, battle.now)]), rows=rows)
