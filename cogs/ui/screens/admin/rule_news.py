"""The announcement of a burst of changes to rules and formats."""

from cogs.ui.format_names import format_label
from cogs.ui.markup import plain
from cogs.ui.screen import Json, Screen, lines
from cogs.ui.screens.admin.rule_changes import change_lines, overridden_lines
from cogs.ui.text import Text
from engine.content.rules.stored import read_told

ROOM = 2000
"""Characters, shared by the server's rules and each format."""


def rule_news_screen(t: Text, news: Json) -> Screen:
    room = ROOM // (1 + len(news["formats"]))

    def told(changes: Json) -> str | None:
        return change_lines(t, read_told(changes), room) or None

    rules = lines(told(news["rules"]), overridden_lines(t, news.get("overridden", {})) or None)
    rules = lines(rules, *(t("event.meanwhile", name=plain(name)) for name in news.get("events", ())))
    parts = [rules, *(lines(_headline(t, each), told(each["told"])) for each in news["formats"])]
    if news["default"]:
        parts.append(t("news.default", name=format_label(t, *news["default"])))
    return Screen(t("news.title"), "\n\n".join(filter(None, parts)), footer=t("news.footer"))


def _headline(t: Text, changed: Json) -> str:
    was, name = changed["was"], changed["name"]
    what = "created" if not was else "deleted" if not name else "changed" if was == name else "renamed"
    return t(f"news.{what}", name=format_label(t, changed["key"], name or was), old=plain(was or ""))
