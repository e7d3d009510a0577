"""Achievements, in a line or all together."""

from cogs.ui.screen import Screen, lines
from cogs.ui.text import Text
from engine.game.players.achievements import TIERS, Achievement
from engine.game.players.wardrobe import EARNED_TITLES

_TITLE_FOR = {achievement: title for title, achievement in EARNED_TITLES.items()}


def task(t: Text, each: Achievement) -> str:
    return t(f"achievement.tier.{each.series}", count=each.goal) if each.series else t(f"achievement.{each.name}")


def line(t: Text, each: Achievement) -> str:
    return f"🏅 {task(t, each)}" if each.earned else f"▫️ {task(t, each)} ({each.progress}/{each.goal})"


def heading(t: Text, found: list[Achievement]) -> str:
    return t("achievement.heading", earned=sum(each.earned for each in found), total=len(found))


def achievements_screen(t: Text, found: list[Achievement]) -> Screen:
    def listed(series: str) -> str:
        return lines(*(_with_title(t, each) for each in found if each.series == series))

    fields = [(t(f"achievement.series.{series}"), listed(series)) for series in TIERS]
    return Screen(f"🏅 {heading(t, found)}", listed(""), fields=fields)


def _with_title(t: Text, each: Achievement) -> str:
    title = _TITLE_FOR.get(each.name)
    return lines(line(t, each), t("achievement.gives", title=t(f"cosmetic.title.{title}")) if title else None)
