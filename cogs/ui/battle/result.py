"""How a finished battle reads, whatever its kind."""

from cogs.ui.battle.scene import SEAT_ICONS, Scene
from cogs.ui.markup import bar, minutes
from engine.game.core.live_battles import Report


def verdict(scene: Scene, report: Report) -> str:
    winner, reason = report.outcome.winner, report.outcome.reason
    time = minutes(report.outcome.at)
    if winner is None:
        return scene.t("result.void" if reason == "void" else "result.draw", time=time)
    return scene.t(f"result.{reason}", winner=scene.trainer(winner), loser=scene.trainer(1 - winner), time=time)


def survivors(scene: Scene, report: Report) -> list[tuple[str, str]]:
    return [
        (
            f"{SEAT_ICONS[seat]} {scene.trainer(seat)}",
            "\n".join(
                f"{bar(each.hp, each.max_hp, 6)} {scene.icons(seat, slot)} {scene.name(seat, slot, 14)}"
                + ("" if each.hp else " ✖")
                for slot, each in enumerate(team)
            ),
        )
        for seat, team in enumerate(report.vitals)
    ]


def earnings(scene: Scene, report: Report) -> list[str]:
    """A note may name a seat, and a slot in it, so that no report holds anybody's name."""
    shown = []
    for note in report.notes:
        names = {"trainer": scene.trainer(note.values["seat"])} if "seat" in note.values else {}
        if "slot" in note.values:
            names["name"] = scene.name(note.values["seat"], note.values["slot"])
        shown.append(scene.t.note(note, **names))
    return shown
