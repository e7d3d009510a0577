"""A member's past duels."""

from cogs.ui.battle.scene import rival_name
from cogs.ui.battle.titles import played_in
from cogs.ui.markup import clip, inert, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.text import Text
from engine.game.battles.replays import Entry
from engine.game.core.context import Who
from engine.game.core.paging import Page

RESULT_ICONS = {"win": "🏆", "loss": "✖️", "draw": "🤝"}


def entry_label(t: Text, entry: Entry) -> str:
    """For a menu or a suggestion, where markdown means nothing."""
    return f"#{entry.id} · {t(f'history.{entry.result}')} · {_rival(t, entry)} · {_kind(t, entry)}"


def history(t: Text, member: Who, page: Page[Entry]) -> Screen:
    title = t("history.title", name=inert(member.name, 24))
    starred: Row = [Button("stars", t("stars.button"), "⭐")]
    if not page.items:
        return Screen(title, t("history.empty"), [starred])
    body = lines(
        *(
            f"{RESULT_ICONS[each.result]} **{t(f'history.{each.result}')}** · {plain(_rival(t, each))} · #{each.id}\n"
            f"-# {plain(_kind(t, each))} · {moment(each.ended_at)}"
            for each in page.items
        )
    )
    options = [Option(str(each.id), entry_label(t, each), emoji=RESULT_ICONS[each.result]) for each in page.items]
    rows: list[Row] = [[Menu("replay_pick", t("history.pick"), options)], pager(f"duels:{member.user_id}", page)]
    rows.append(starred)
    return Screen(title, body, rows, footer=t("history.footer", page=page.number, last=page.last, total=page.total))


def _rival(t: Text, entry: Entry) -> str:
    return clip(entry.rival, 20) or rival_name(t, entry.kind.id)


def _kind(t: Text, entry: Entry) -> str:
    ruleset, kind = played_in(t, entry.kind, entry.ruleset), f"history.kind.{entry.kind.label}"
    return f"{ruleset} · {t(kind)}" if t.has(kind) else ruleset
