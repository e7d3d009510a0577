"""Changes of rules in words: before they are made, as they are made, and in the history."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from cogs.ui.event_words import covering_lines
from cogs.ui.format_names import format_label
from cogs.ui.markup import moment, plain
from cogs.ui.pager import pager
from cogs.ui.rule_words import entry_name, list_kind, rule_name, value_words
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, lines
from cogs.ui.screens.admin.rules import back_button, page_footer, title
from cogs.ui.text import Text
from engine.content.rules.keys import PARAMETERS
from engine.content.rules.overrides import Changes
from engine.game.admin.layers import Layer
from engine.game.admin.revisions import Revision
from engine.game.core.paging import Page, page_of
from engine.game.events.layer import EventLayer

NAMES_ON_A_LINE = 8
HISTORY_ROOM = 500
"""Characters for each revision of a page."""


def change_lines(t: Text, changes: Changes, room: int = 1500) -> str:
    """As many lines as fit in `room` characters, then a count of the rest."""
    return _fitting(t, list(_every_line(t, changes)), room)


def overriding_lines(t: Text, layer: Layer, changes: Changes) -> str:
    found = layer.overriding(changes)
    return overridden_lines(t, {key: [(each.key, each.name) for each in found[key]] for key in found})


def overridden_lines(t: Text, formats: Mapping[str, Sequence[Sequence[str]]]) -> str:
    """From the keys and names of the formats that override each rule."""
    names = {key: ", ".join(format_label(t, *each) for each in formats[key]) for key in formats if key in PARAMETERS}
    return _fitting(t, [t("rules.overridden", formats=names[key], rule=rule_name(t, key)) for key in names], 700)


def reach_lines(t: Text, layer: Layer, changes: Changes) -> str:
    """Where a change holds, and where it is overridden."""
    overridden = overriding_lines(t, layer, changes) or None
    if isinstance(layer, EventLayer):
        return lines(t("event.holds", name=plain(t.event(layer.event.name))), overridden)
    if layer.format:
        where = t("rules.holds.format", name=format_label(t, layer.key, layer.format.name))
    else:
        where = t("rules.holds.partly" if overridden else "rules.holds.everywhere")
    return lines(where, overridden, *covering_lines(t, layer, changes))


def step_button(t: Text, layer: Layer, action: str) -> Button:
    emoji = "↩️" if action == "undo" else "↪️"
    return Button(f"rule_step:{action}:{layer.key}:{layer.edition}", t(f"rules.{action}"), emoji)


def applied_screen(t: Text, layer: Layer, revision: Revision) -> Screen:
    """`layer` is as the revision left it."""
    again = [Button(f"rule:{layer.key}:{key}", t("rules.edit"), "✏️") for key in revision.changes if key in layer.keys]
    covered = covering_lines(t, layer, revision.changes, coming=False)
    step = step_button(t, layer, "redo" if revision.action == "undo" else "undo")
    return Screen(
        f"✅ {title(t, layer)}",
        lines(_told(t, revision, 2000), "", reach_lines(t, layer, revision.changes)),
        [[step, *(again if len(again) == 1 else [])], [back_button(t, layer)]],
        footer=lines(_revision_title(t, revision), None if covered else t("rules.applied")),
    )


def question_screen(t: Text, layer: Layer, action: str, changes: Changes, buttons: Sequence[Button]) -> Screen:
    told = change_lines(t, changes, 2000) or t("rules.mended")
    body = lines(t(f"rules.ask.{action}"), told, "", reach_lines(t, layer, changes), t("preview.unchanged"))
    return Screen(title(t, layer), body, [*([each] for each in buttons), [back_button(t, layer)]], colour=WARNING)


def history_screen(t: Text, layer: Layer, page: Page[Revision]) -> Screen:
    fields = [
        (_revision_title(t, r), lines(f"{plain(r.author) or t('rival.duel')} · {moment(r.made_at)}", _told(t, r)))
        for r in page.items
    ]
    options = [Option(str(each.number), _revision_title(t, each)) for each in page.items]
    opening = [Menu(f"revision:{layer.key}:0", t("rules.open_revision"), options)] if options else []
    rows: list[Row] = [pager(f"revisions:{layer.key}", page), opening, [back_button(t, layer)]]
    body = "" if options else t("rules.no_history")
    return Screen(f"{title(t, layer)} · {t('rules.history')}", body, rows, fields, page_footer(t, page))


def revision_screen(t: Text, layer: Layer, revision: Revision, number: int) -> Screen:
    page = page_of(list(_every_line(t, revision.changes)), number)
    rows = [
        pager(f"revision:{layer.key}:{revision.number}", page),
        [Button(f"revisions:{layer.key}", t("rules.history"))],
    ]
    body = lines(*page.items) or _told(t, revision)
    return Screen(f"{title(t, layer)} · {_revision_title(t, revision)}", body, rows, footer=page_footer(t, page))


def _revision_title(t: Text, revision: Revision) -> str:
    return f"{t('rules.revision', number=revision.number)} · {t(f'rules.action.{revision.action}')}"


def _told(t: Text, revision: Revision, room: int = HISTORY_ROOM) -> str:
    nothing = "format.as_the_server" if revision.action == "create" else "rules.mended"
    return change_lines(t, revision.changes, room) or t(nothing)


def _fitting(t: Text, told: Sequence[str], room: int) -> str:
    fitting = max(1, sum(used <= room for used in accumulate(len(line) + 1 for line in told)))
    return lines(*told[:fitting], t("rules.more_lines", count=len(told) - fitting) if told[fitting:] else None)


def _every_line(t: Text, changes: Changes) -> Iterator[str]:
    for key, (old, new) in changes.items():
        name, parameter = rule_name(t, key), PARAMETERS[key]
        if old == new:  # a format has begun or ceased to follow the server
            yield t("rules.same_value", rule=name, value=value_words(t, key, new))
        elif not parameter.is_list:
            yield f"{name}: {value_words(t, key, old)} → **{value_words(t, key, new)}**"
        else:
            for verb, these, those in (("unbanned", old, new), ("banned", new, old)):
                names = [plain(entry_name(t, parameter, each)) for each in these if each not in those]
                for start in range(0, len(names), NAMES_ON_A_LINE):
                    yield t(
                        f"rules.{verb}.{list_kind(parameter)}", names=", ".join(names[start : start + NAMES_ON_A_LINE])
                    )
