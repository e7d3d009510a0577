"""Changes of rules in words: before they are made, as they are made, and in the history."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from cogs.ui.markup import moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Menu, Option, Row, Screen, lines
from cogs.ui.screens.admin.rules import entry_name, value_text
from cogs.ui.text import Text
from engine.content.rules.keys import PARAMETERS
from engine.game.admin.revision_log import Revision
from engine.game.core.paging import Page, page_of

Changes = Mapping[str, tuple[Any, Any]]

ASKED_IN_FORMS = (
    *("ruleset", "creatures", "evened_rolls", "legendaries", "one_of_each", "level_cap", "equal_levels"),
    *("team_size", "time_cap_seconds", "banned_species", "banned_moves"),
)
LINE_OF_NAMES = 120
HISTORY_ROOM = 2600
"""Characters, shared by the revisions of a page."""


def change_lines(t: Text, changes: Changes, room: int = 1500, *, in_words: bool = False) -> str:
    """As many lines as fit in `room` characters, then a count of the rest."""
    told = _every_line(t, changes, in_words)
    fitting = max(1, sum(used <= room for used in accumulate(len(line) + 1 for line in told)))
    return lines(*told[:fitting], t("rules.more_lines", count=len(told) - fitting) if told[fitting:] else None)


def told_lines(t: Text, revision: Revision, room: int, *, in_words: bool = False) -> str:
    return change_lines(t, revision.changes, room, in_words=in_words) or _no_changes(t, revision)


def applied_screen(t: Text, revision: Revision) -> Screen:
    screen = revision_screen(t, revision)
    way_back = t("rules.redo_hint" if revision.action == "undo" else "rules.undo_hint")
    screen.body = lines(screen.body, "", f"{t('rules.applied')} {way_back}")
    return screen


def revision_screen(t: Text, revision: Revision, number: int = 1, route: str = "revision") -> Screen:
    page = page_of(_every_line(t, revision.changes), number)
    return Screen(
        revision_title(t, revision),
        lines(*page.items) or _no_changes(t, revision),
        [pager(f"{route}:{revision.number}", page)],
        footer=t("page.of", page=page.number, last=page.last) if page.last > 1 else "",
    )


def history_screen(t: Text, page: Page[Revision], route: str = "revisions", opening: str = "revision") -> Screen:
    if not page.items:
        return Screen(t("rules.history"), t("rules.no_history"))
    room = min(850, HISTORY_ROOM // len(page.items))
    fields = [
        (
            revision_title(t, each),
            lines(
                f"{plain(each.author) or t('rival.duel')} · {moment(each.made_at)}",
                told_lines(t, each, room),
            ),
        )
        for each in page.items
    ]
    options = [Option(str(each.number), revision_title(t, each)) for each in page.items]
    rows: list[Row] = [pager(route, page), [Menu(f"{opening}:0", t("rules.open_revision"), options)]]
    return Screen(t("rules.history"), "", rows, fields, t("page.of", page=page.number, last=page.last))


def revision_title(t: Text, revision: Revision) -> str:
    return f"{t('rules.revision', number=revision.number)} · {t(f'rules.action.{revision.action}')}"


def _no_changes(t: Text, revision: Revision) -> str:
    return t("format.as_the_server" if revision.action == "create" else "rules.mended")


def _every_line(t: Text, changes: Changes, in_words: bool = False) -> list[str]:
    """A list is told by what it loses and gains. `in_words` names a key as its form does, if it has one."""
    told = []
    for key, (old, new) in changes.items():
        asked = PARAMETERS[key].name
        name = f"{t(f'format.ask.{asked}')}:" if in_words and asked in ASKED_IN_FORMS else f"`{key}`"
        if old == new:  # a format has begun or ceased to follow the server
            told.append(f"{name} {t('format.same_value')}")
            continue
        if not PARAMETERS[key].is_list:
            told.append(f"{name} {plain(value_text(old))} → **{plain(value_text(new))}**")
            continue
        for verb, these, those in (("loses", old, new), ("gains", new, old)):
            names = [plain(entry_name(t, PARAMETERS[key], each)) for each in these if each not in those]
            told += [f"{name} {t(f'rules.{verb}', names=run)}" for run in _runs(names)]
    return told


def _runs(names: Sequence[str]) -> Iterator[str]:
    run = ""
    for name in names:
        if run and len(run) + len(name) > LINE_OF_NAMES:
            yield run
            run = ""
        run += f", {name}" if run else name
    if run:
        yield run
