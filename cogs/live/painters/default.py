"""For a ruleset that has no painter of its own: HP, the log, and a button for each action."""

from cogs.live.answers import about, last_action, log_lines
from cogs.live.panel import Panel, control, owner
from cogs.ui.battle.scene import Scene
from engine.combat.interface import View
from engine.combat.kernel import Battle


def paint(view: View, scene: Scene, battle: Battle) -> Panel:
    def name(action: str) -> str:
        return scene.t(f"{battle.setup.ruleset}.action.{action}")

    pressed = last_action(scene, battle)
    buttons = [control(scene, action, name(action)) for action in battle.actions(scene.seat or 0)[:5]]
    answer = about(scene, "used", name(pressed)) if pressed else scene.t("answer.none")
    return Panel(spectate(view, scene, battle), answer, log_lines(scene, battle, 2), [buttons, []])


def spectate(view: View, scene: Scene, battle: Battle) -> list[str]:
    return [
        line
        for side in (scene.foe, scene.side)
        for line in (
            f"**{owner(scene, side)}**",
            *(
                f"{scene.t.emojis.bar(each.hp, each.max_hp, 4)} {scene.name(side, slot)}"
                for slot, each in enumerate(battle.vitals(side))
            ),
        )
    ]


def explain(view: View, scene: Scene) -> list[str]:
    """The pages of its help."""
    return [scene.t(f"help.page.{scene.record.setup.ruleset}")]
