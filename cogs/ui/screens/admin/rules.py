"""A server's rules."""

from typing import Any

from cogs.ui.markup import inert
from cogs.ui.pager import pager
from cogs.ui.screen import Menu, Option, Screen, lines
from cogs.ui.text import Text
from engine.content.rules.keys import PARAMETERS, Parameter, flatten
from engine.content.rules.stored import EVERYTHING
from engine.game.core.paging import page_of
from engine.game.core.servers import DEFAULT_RULES, Server

SECTIONS = tuple(dict.fromkeys(each.section for each in PARAMETERS.values() if each.section))
RULES_ON_A_PAGE = 6
LONGEST_VALUE = 1400
"""Two lists of bans fit in one message."""
_DEFAULTS = flatten(DEFAULT_RULES)


def value_text(value: Any) -> str:
    """As an admin would type it."""
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return f"{value:.15g}" if isinstance(value, float) else str(value).lower()


def entry_name(t: Text, parameter: Parameter, entry: str) -> str:
    return t.species(entry) if parameter.kind == "species" else t.move(entry)


def range_text(t: Text, parameter: Parameter) -> str:
    if parameter.kind in ("whole", "number"):
        return f"{parameter.low:g}–{parameter.high:g}"
    return "/".join(parameter.choices) or t(f"rules.kind.{parameter.kind}")


def unread_line(t: Text, server: Server) -> str | None:
    if not (keys := server.unread_rules):
        return None
    which = t("rules.unread_all") if EVERYTHING in keys else inert(", ".join(keys), 300)
    return t("rules.unread", revision=server.revision, keys=which)


def rules_screen(t: Text, server: Server, section: str, number: int = 1) -> Screen:
    values, ruleset = flatten(server.rules), server.rules.ruleset
    entries = [
        f"`{each.name}` **{inert(value_text(values[key]), LONGEST_VALUE)}**"
        f"{' ✏️' if values[key] != _DEFAULTS[key] else ''} ({range_text(t, each)})\n-# {t(f'parameter.{key}')}"
        for key, each in sorted(PARAMETERS.items(), key=lambda pair: pair[1].name != "team_size")  # most asked for
        if each.section == section
    ]
    if section == ruleset and f"{ruleset}.team_size" not in PARAMETERS:
        entries.insert(0, t("rules.team_size", size=server.rules.team_size(ruleset)))
    page = page_of(entries, number, RULES_ON_A_PAGE)
    options = [Option(each, t(f"section.{each}"), each, chosen=each == section) for each in SECTIONS]
    return Screen(
        title=t("rules.title", section=t(f"section.{section}")),
        body=lines(
            unread_line(t, server),
            t("rules.in_use", ruleset=t(f"ruleset.{ruleset}"), revision=server.revision),
            "",
            *page.items,
        ),
        footer=lines(t("page.of", page=page.number, last=page.last) if page.last > 1 else None, t("rules.footer")),
        rows=[[Menu("rules:", t("rules.pick"), options)], pager(f"rules:{section}", page)],
    )
