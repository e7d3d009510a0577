"""Reporting a problem to the server's admins."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from cogs.ui.form import Form, Question
from cogs.ui.markup import clip
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.economy.trading import Trade
from engine.game.players.reporting import LONGEST_TEXT, Topic

Readers = Literal["admins", "others", "owner_too"]
"""Of a report about nobody, about a member, and about the server's owner."""


def appeal_button(t: Text) -> Button:
    return Button(_route(Topic("appeal")), t("report.appeal"), "✉️", Style.BLUE)


def report_button(t: Text, topic: Topic | None = None) -> Button:
    return Button(_route(topic) if topic else "report", t("report.button"), "🚩")


def contact_line(t: Text, contact: str) -> str | None:
    """The host's own words, so a link in them works."""
    return t("report.contact", contact=contact) if contact else None


def topics_screen(t: Text, user_id: int, trades: Sequence[Trade], contact: str) -> Screen:
    options = [_trade_option(t, user_id, each) for each in trades]
    rows: list[Row] = [
        [Menu("report:member", t("report.pick_member"), (), of_members=True)],
        [Menu("report:trade", t("report.pick_trade"), options)] if options else [],
        [Button(_route(Topic("fault")), t("report.kind.fault"), "🐞")],
    ]
    return Screen(t("report.title"), lines(t("report.how"), contact_line(t, contact)), rows)


def chosen_screen(t: Text, topic: Topic) -> Screen:
    """A screen, not the form at once: a menu whose form was closed would not send the same pick again."""
    buttons = [Button(_route(topic), t("report.write"), "✏️", Style.BLUE), Button("report", t("button.back"))]
    return Screen(t("report.title"), t(f"report.chosen.{topic.kind}", member=f"<@{topic.about}>"), [buttons])


def owner_warning(t: Text, topic: Topic, contact: str) -> Screen:
    buttons = [Button(f"{_route(topic)}:1", t("report.write_anyway"), "✏️"), Button("report", t("button.back"))]
    body = lines(t("report.about_owner"), contact_line(t, contact))
    return Screen(t("report.title"), body, [buttons], colour=WARNING)


def report_form(t: Text, topic: Topic, readers: Readers) -> Form:
    question = Question("text", t(f"report.ask.{topic.kind}"), hint=t(f"report.hint.{readers}"), longest=LONGEST_TEXT)
    return Form(_route(topic), t("report.kind.appeal" if topic.kind == "appeal" else "report.title"), [question])


def sent_screen(t: Text, topic: Topic, readers: Readers, author_id: int, owner_id: int | None, contact: str) -> Screen:
    key = "by_owner" if readers == "others" and author_id == owner_id else readers
    seen = None if readers == "admins" else t(f"report.seen.{key}", owner=f"<@{owner_id}>" if owner_id else "👑")
    sent = t("report.appeal_waits" if topic.kind == "appeal" else "report.sent")
    return Screen(body=lines(sent, seen, contact_line(t, contact)))


def _route(topic: Topic) -> str:
    return f"report:write:{topic.kind}:{topic.about}"


def _trade_option(t: Text, user_id: int, trade: Trade) -> Option:
    partner = next(each for each in trade.traders if each.user_id != user_id)
    day = datetime.fromtimestamp((trade.done_at or 0) / 1000, UTC).date()
    offers = [each.offer for each in trade.traders]
    goods = [t.species(lot.species) for each in offers for lot in each.lots]
    goods += [f"🪙 {t.number(each.coins)}" for each in offers if each.coins]
    return Option(str(trade.id), f"{clip(partner.name, 32) or t('rival.duel')} · {day}", ", ".join(goods))
