"""Members' reports, as admins read them."""

from cogs.ui.markup import inert, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from engine.game.admin.reports import ReportRow
from engine.game.core.paging import Page


def with_waiting_reports(t: Text, screen: Screen, count: int) -> Screen:
    """For the screens that admins pass: there is no channel that only they read."""
    if count:
        screen.entries = [
            (t("reports.waiting", count=count), _read_button(t)),
            *screen.entries,
        ]
    return screen


def reminder_screen(t: Text, count: int) -> Screen:
    return Screen(body=t("reports.waiting", count=count), rows=[[_read_button(t)]])


def reports_screen(t: Text, page: Page[ReportRow], news: str | None = None) -> Screen:
    if not page.items:
        return Screen(t("reports.title"), lines(news, t("reports.none")), [[hub_button(t)]])
    (report,) = page.items
    subject = report.subject_id
    body = lines(
        news,
        f"**{t(f'report.kind.{report.kind}')}** · {moment(report.at)}",
        t("reports.from", member=_member(report.reporter_id, report.reporter_name)),
        t("reports.about", member=_member(subject, report.subject_name)) if subject else None,
        f"> {plain(report.text)}",
    )
    records = [
        *([Button(f"member:{subject}", t("reports.subject"), "👤", Style.BLUE)] if subject else []),
        Button(f"member:{report.reporter_id}", t("reports.reporter"), "👤"),
    ]
    route = f"reverse:trade:{report.trade}:{subject or report.reporter_id}"
    trade = [Button(route, t("reports.trade"), "↩️")] if report.trade else []
    close = Button(f"reports:close:{report.id}:{page.number}", t("reports.close"), "✅", Style.GREEN)
    footer = t("page.of", page=page.number, last=page.last) if page.last > 1 else ""
    return Screen(
        t("reports.title"), body, [records, trade, pager("reports", page), [close, hub_button(t)]], footer=footer
    )


def _read_button(t: Text) -> Button:
    return Button("reports", t("reports.read"), "🚩")


def _member(user_id: int, name: str) -> str:
    """The name as it was then, beside today's."""
    return f"{inert(name, 32)} (<@{user_id}>)" if name else f"<@{user_id}>"
