"""Achievements, in a line or all together."""

from cogs.ui.screen import Screen, lines
from cogs.ui.text import Text
from engine.game.players.achievements import TIERS, Achievement
from engine.game.players.wardrobe import EARNED_TITLES

_TITLE_FOR = {achievement: title for title, achievement in EARNED_TITLES.items()}


def task(t: Text, each: Achievement) -> str:
    return t(f"achievement.tier.{each.series}", count=each.goal) if each.series else t(f"achievement.{each.name}")


def line(t: Text, each: Achievement) -> str:
    return (
        f"🏅 {task(t, each)}" if each.earned else f"`{t.number(each.progress)}/{t.number(each.goal)}` {task(t, each)}"
    )


def heading(t: Text, found: list[Achievement]) -> str:
    return t("achievement.heading", earned=sum(each.earned for each in found), total=len(found))


def achievements_screen(t: Text, found: list[Achievement]) -> Screen:
    """Of each series, the highest tier earned and the next. Those earned come first."""
    shown = [each for each in found if not each.series]
    for series in TIERS:
        tiers = [each for each in found if each.series == series]
        shown += [each for each in tiers if each.earned][-1:] + [each for each in tiers if not each.earned][:1]
    shown.sort(key=lambda each: not each.earned)
    return Screen(
        f"🏅 {heading(t, found)}", lines(*(_with_title(t, each) for each in shown)), footer=t("achievement.more")
    )


def _with_title(t: Text, each: Achievement) -> str:
    title = _TITLE_FOR.get(each.name)
    return lines(line(t, each), t("achievement.gives", title=t(f"cosmetic.title.{title}")) if title else None)
