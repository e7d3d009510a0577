"""A member's starred replays, and the question before a last star goes."""

from cogs.ui.battle.scene import Scene
from cogs.ui.battle.titles import played_in
from cogs.ui.markup import clip, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord
from engine.game.core.paging import Page
from engine.game.old_replays.stars import MOST_STARS


def starred_screen(t: Text, user_id: int, page: Page[BattleRecord]) -> Screen:
    back: Row = [Button(f"duels:{user_id}:1", t("home.button.history"), "📜")]
    if not page.items:
        return Screen(t("stars.title"), t("stars.empty", most=MOST_STARS), [back])
    options = [
        Option(str(each.id), f"#{each.id} · {_sides(t, each)}", played_in(t, each.kind, each.setup.ruleset))
        for each in page.items
    ]
    body = lines(*(f"⭐ {plain(each.label)}\n-# {plain(each.description)}" for each in options))
    rows: list[Row] = [[Menu("replay_pick", t("history.pick"), options)], pager("stars", page), back]
    footer = t("stars.footer", page=page.number, last=page.last, total=page.total, most=MOST_STARS)
    return Screen(t("stars.title"), body, rows, footer=footer)


def last_star_question(t: Text, battle_id: int) -> Screen:
    answers: Row = [
        Button(f"replay:{battle_id}", t("stars.keep"), "⭐"),
        Button(f"unstar:{battle_id}:sure", t("stars.unstar"), style=Style.RED),
    ]
    return Screen(t("stars.question_title", number=battle_id), t("stars.question"), [answers])


def _sides(t: Text, record: BattleRecord) -> str:
    first, second = (clip(Scene(t, record).trainer_label(side), 20) for side in (0, 1))
    return t("stars.sides", first=first, second=second)
