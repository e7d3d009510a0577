"""What admins have taken from a member, or given back."""

import itertools

from cogs.ui.markup import moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Screen, lines
from cogs.ui.text import Text
from engine.game.core.corrections import CorrectionRow
from engine.game.core.paging import Page


def own_corrections_screen(t: Text, page: Page[CorrectionRow]) -> Screen:
    footer = t("corrected.ask") if page.items else ""
    return Screen(t("corrected.title"), correction_lines(t, page), [pager("corrections", page)], footer=footer)


def correction_lines(t: Text, page: Page[CorrectionRow]) -> str:
    told = [
        lines(
            f"**{t(f'corrected.cause.{cause}')}** · {moment(at)}",
            *(_change(t, each) for each in [*rows][::-1]),
            t("ban.reason", reason=plain(reason)) if reason else None,
        )
        for (at, cause, reason), rows in itertools.groupby(page.items, lambda each: (each.at, each.cause, each.reason))
    ]
    return "\n\n".join(told) or t("corrected.none")


def _change(t: Text, row: CorrectionRow) -> str:
    way = "gained" if row.amount > 0 else "lost" if row.amount else "same"
    return t(
        f"corrected.{row.unit}.{way}", count=abs(row.amount), species=plain(t.species(row.species)), level=row.level
    )
