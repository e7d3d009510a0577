"""How a finished battle reads, whatever its kind."""

from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import bar, minutes
from engine.game.core.live_battles import Report


def verdict(scene: Scene, report: Report) -> str:
    winner, reason = report.outcome.winner, report.outcome.reason
    time = minutes(report.outcome.at)
    if winner is None:
        return scene.t("result.draw" if report.counts else f"result.{reason}", time=time)
    return scene.t(f"result.{reason}", winner=scene.trainer(winner), loser=scene.trainer(1 - winner), time=time)


def survivors(scene: Scene, report: Report) -> list[tuple[str, str]]:
    return [
        (
            f"{SIDE_ICONS[side]} {scene.trainer(side)}",
            "\n".join(
                f"{bar(each.hp, each.max_hp, 6)} {scene.icons(side, slot)} {scene.name(side, slot, 14)}"
                + ("" if each.hp else " ✖")
                for slot, each in enumerate(team)
            ),
        )
        for side, team in enumerate(report.vitals)
    ]


def earnings(scene: Scene, report: Report) -> list[str]:
    """A note may name a seat, so that no report holds anybody's name."""
    shown = []
    for note in report.notes:
        side = scene.record.side_of(note.values["seat"]) if "seat" in note.values else None
        names = {} if side is None else {"trainer": scene.trainer(side)}
        shown.append(scene.t.note(note, **names))
    return shown
