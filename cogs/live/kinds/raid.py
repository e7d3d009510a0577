"""A raid: each member reads their own rewards, and the channel who caught the boss."""

import math

from cogs.live.kinds import default
from cogs.ui.battle.result import end_with, in_brief, reasons, replay_button, verdict, verdict_for
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import inert, minutes
from cogs.ui.screen import BRAND, WARNING, Screen, lines
from cogs.ui.screens.battles.raid import board_button, raid_button, raid_title
from engine.game.core.context import Game
from engine.game.core.live_battles import Report
from engine.game.raids.kind import Raid

IN_PUBLIC = {"raid.result.caught": "caught", "raid.result.kept": "caught", "raid.result.escaped": "paid"}


@default.title.register
def title(kind: Raid, scene: Scene) -> str:
    return raid_title(scene.t, kind.terms.boss)


@verdict_for.register
def raid_verdict(kind: Raid, scene: Scene, report: Report) -> str:
    t, outcome, boss = scene.t, report.outcome, report.vitals[1]
    if outcome.winner == 0:
        return t("raid.result.won", time=minutes(outcome.at // 1000 * 1000))
    left = math.ceil(100 * sum(each.hp for each in boss) / sum(each.max_hp for each in boss))
    return t(f"raid.result.{outcome.reason if outcome.reason in ('time', 'forfeit') else 'beaten'}", percent=left)


@default.ending.register
async def ending(kind: Raid, game: Game, scene: Scene, report: Report) -> Screen:
    t, outcome, told = scene.t, report.outcome, [verdict(scene, report)]
    if report.counts:
        told += _earnings(scene, report) if outcome.winner == 0 else [t("raid.result.try_again")]
    review = in_brief(scene, report) if outcome.winner == 0 else reasons(scene, report)
    body, colour = lines(*told, *review), BRAND if outcome.winner == 0 else WARNING
    screen = Screen(title(kind, scene), body, [[raid_button(t), board_button(t)]], colour=colour)
    return end_with(t, screen, replay_button(scene))


def _earnings(scene: Scene, report: Report) -> list[str]:
    t = scene.t
    if scene.seat is not None:
        return [t.note(each) for each in report.notes if each.values["seat"] == scene.seat] or [t("raid.result.left")]
    shown = []
    for seat, member in enumerate(scene.record.participants):
        keys = [each.key for each in report.notes if each.values["seat"] == seat]
        if member.name:
            state = next((IN_PUBLIC[key] for key in keys if key in IN_PUBLIC), "timed" if keys else "left")
            shown.append(t(f"raid.member.{state}", name=inert(member.name, 16)))
    return shown
