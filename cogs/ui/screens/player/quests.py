"""The week's quests, each with a button that leads to it."""

from cogs.ui.markup import moment
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.goals.quests import Board, Quest

WAYS = {
    "catch": ("capture", "🌿"),
    "daily": ("daily", "📅"),
    "tower": ("climb", "🗼"),
    "delve": ("delve", "🕯️"),
    "ruleset": ("practice", "🥊"),
    "rental": ("practice:rental", "🃏"),
    "queue": ("queue:join:", "🔎"),
    "ladder": ("ladder:show:", "🪜"),
    "tournament": ("tournaments", "🏅"),
    "trade": ("trade_with", "🤝"),
    "tidy": ("tidy", "🧹"),
    "market": ("market", "🏷️"),
    "raid": ("raid", "🐲"),
    "habitat": ("habitats", "🗺️"),
}
"""The button and icon of each kind. What follows a colon in a kind's name goes to its button."""


def quests_button(t: Text) -> Button:
    return Button("quests", t("quest.button"), "🧭")


def quests_screen(t: Text, board: Board) -> Screen:
    earlier = sum(each.done for each in board.earlier)
    body = lines(
        t("quest.collected", coins=board.collected) if board.collected else None,
        *(_line(t, each) for each in board.quests),
        t("account.quests_paid", count=len(board.paid_before)) if board.paid_before else None,
        t("quest.earlier", count=earlier) if earlier else None,
        f"-# {t('quest.renewed', when=moment(board.renewed_at))}" if board.dealing else t("quest.none"),
    )
    collect = Button("quests:collect", t("quest.collect", coins=board.owed), "🪙", Style.GREEN)
    rows: list[Row] = [
        [collect] if board.owed else [],
        *([_way(t, each)] for each in board.quests if not each.done),
        [Button("achievements", t("achievement.button"), "🏅"), Button("reminders", t("reminder.button"), "🔔")],
    ]
    return Screen(t("quest.title"), body, rows)


def home_line(t: Text, board: Board) -> str | None:
    if board.owed:
        return t("quest.home_owed", coins=board.owed)
    if board.quests:
        return t("quest.home", done=sum(each.done for each in board.quests), total=len(board.quests))
    return t("quest.home_new") if board.dealing and not board.paid_before else None


def _line(t: Text, quest: Quest) -> str:
    coins = t.number(quest.coins)
    if quest.paid:
        mark, standing = "✅", t("quest.paid")
    elif quest.done:
        mark, standing = "🎁", t("quest.ready", coins=coins)
    else:
        mark, standing = WAYS[quest.kind.partition(":")[0]][1], f"{quest.progress}/{quest.goal} · 🪙 {coins}"
    return f"{mark} **{_words(t, 'task', quest)}**\n{standing}"


def _way(t: Text, quest: Quest) -> Button:
    kind, colon, subject = quest.kind.partition(":")
    route, icon = WAYS[kind]
    return Button(route + colon + subject, _words(t, "go", quest), icon, Style.BLUE)


def _words(t: Text, part: str, quest: Quest) -> str:
    kind, _, ruleset = quest.kind.partition(":")
    return t(f"quest.{part}.{kind}", count=quest.goal, ruleset=t(f"ruleset.{ruleset}") if ruleset else "")
