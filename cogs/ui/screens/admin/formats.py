"""A server's duel formats, as everyone sees them."""

from collections.abc import Sequence
from typing import Any

from cogs.ui.format_names import format_label, format_name
from cogs.ui.markup import inert, minutes, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.admin.rules import value_text
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.rules.keys import flatten
from engine.content.rules.model import MAX_TEAM, Rules
from engine.content.rules.stored import EVERYTHING
from engine.game.core.duel_formats import MAX_FORMATS, DuelFormat
from engine.game.core.paging import Page, page_of

FORMS = {"entry": "🎟️", "battle": "🎚️", "bans": "🚫"}
LISTED_BANS, LISTED_KEYS = 6, 6
FORMATS_ON_A_PAGE, BANS_ON_A_PAGE = 6, 50
_IN_WORDS = ("ruleset", "entry.", "battle.level_cap", "battle.equal_levels", "battle.time_cap", "battle.banned_")


def label(t: Text, duel_format: DuelFormat) -> str:
    return format_label(t, duel_format.key, duel_format.name)


def sentence(t: Text, rules: Rules) -> str:
    levels = "equal" if rules.battle.equal_levels or rules.entry.creatures != "own" else "capped"
    return t(
        "format.sentence" if RULESETS[rules.ruleset].uses_growth else "format.sentence_without_levels",
        mode=t(f"ruleset.{rules.ruleset}"),
        size=rules.team_size(rules.ruleset),
        levels=t(f"format.levels.{levels}", level=rules.battle.level_cap),
        creatures=t(f"format.with.{rules.entry.creatures}"),
    )


def list_screen(
    t: Text, formats: Sequence[DuelFormat], default: str, number: int, *, admin: bool, news: str = ""
) -> Screen:
    entries = [f"**{label(t, each)}**{' ⭐' * (each.key == default)}\n-# {sentence(t, each.rules)}" for each in formats]
    options = [Option(each.key, format_name(t, each.key, each.name)) for each in formats]
    page = page_of(entries, number, FORMATS_ON_A_PAGE)
    new = Button("format_new", t("format.new"), "✨", Style.GREEN)
    return Screen(
        t("format.list"),
        lines(news or None, *page.items),
        [
            pager("formats", page),
            [Menu("format", t("format.pick"), options)],
            [new] if admin and len(formats) < MAX_FORMATS else [],
        ],
        footer=lines(_page_line(t, page), t("format.list_footer")),
    )


def format_screen(t: Text, duel_format: DuelFormat, *, is_default: bool, admin: bool) -> Screen:
    key, rules = duel_format.key, duel_format.rules
    forms = [Button(f"format_form:{key}:{form}", t(f"format.form.{form}"), icon) for form, icon in FORMS.items()]
    rows: list[Row] = [
        forms if admin else [],
        [
            Button(f"duel:{key}", t("format.duel"), "⚔️", Style.GREEN),
            Button(f"board:{key}", t("button.leaderboard"), "🏆"),
        ],
        [*([Button(f"format_more:{key}", t("format.more"))] if admin else []), Button("formats", t("format.all"))],
    ]
    bans = _bans(t, rules)
    unlisted = any(names[LISTED_BANS:] for names in bans.values())
    return Screen(
        f"⚔️ {label(t, duel_format)}{' ⭐' * is_default}",
        lines(
            _unread_line(t, duel_format),
            sentence(t, rules),
            "",
            *_entry_lines(t, rules, always=duel_format.is_strict(rated=False)),
            t("format.clock", clock=minutes(1000 * rules.battle.time_cap_seconds)),
            *(_bans_line(t, kind, names, LISTED_BANS) for kind, names in bans.items()),
            *_tuned_lines(t, duel_format),
        ),
        rows,
        footer=t("format.default_footer") if is_default else "",
        inner_row=[Button(f"format_bans:{key}", t("format.all_bans"))] if unlisted else [],
    )


def bans_screen(t: Text, duel_format: DuelFormat, number: int) -> Screen:
    bans = _bans(t, duel_format.rules)
    page = page_of([(kind, name) for kind, names in bans.items() for name in names], number, BANS_ON_A_PAGE)
    told = [_bans_line(t, kind, [name for of, name in page.items if of == kind], BANS_ON_A_PAGE) for kind in bans]
    rows = [pager(f"format_bans:{duel_format.key}", page), [back_button(t, duel_format)]]
    return Screen(
        f"⚔️ {label(t, duel_format)}", lines(*told) or t("format.no_bans"), rows, footer=_page_line(t, page) or ""
    )


def back_button(t: Text, duel_format: DuelFormat) -> Button:
    return Button(f"format:{duel_format.key}", t("format.open"), "⚔️", Style.BLUE)


def _page_line(t: Text, page: Page[Any]) -> str | None:
    return t("page.of", page=page.number, last=page.last) if page.last > 1 else None


def _bans(t: Text, rules: Rules) -> dict[str, list[str]]:
    species, moves = rules.battle.banned_species, rules.battle.banned_moves
    return {"species": [*map(t.species, species)], "moves": [*map(t.move, moves)]}


def _entry_lines(t: Text, rules: Rules, *, always: bool) -> list[str]:
    entry = rules.entry
    if entry.creatures == "loaned":
        return [t("format.entry.loaned")]
    if entry.creatures == "draft":
        size = rules.team_size(rules.ruleset)
        return [
            t("format.entry.draft", hand=entry.hand_size, size=size, seconds=entry.draft_seconds),
            t("format.entry.hand", limit=t("format.entry.legendaries", count=entry.legendaries)),
        ]
    limits = [t("format.entry.one_of_each")] * entry.one_of_each
    if entry.legendaries < min(MAX_TEAM, rules.team_size(rules.ruleset)):
        limits.append(t("format.entry.legendaries", count=entry.legendaries))
    rolls = t("format.entry.evened" if entry.evened_rolls else "format.entry.as_caught")
    return [
        t("format.entry.own"),
        *([rolls] if RULESETS[rules.ruleset].uses_growth else []),
        *([t("format.entry.always" if always else "format.entry.rated", limits="; ".join(limits))] if limits else []),
    ]


def _bans_line(t: Text, kind: str, names: Sequence[str], most: int) -> str | None:
    if not names:
        return None
    listed, more = plain(", ".join(names[:most])), len(names) - most
    return t(f"format.banned.{kind}", names=t("arena.and_more", names=listed, more=more) if more > 0 else listed)


def _tuned_lines(t: Text, duel_format: DuelFormat) -> list[str]:
    """What it overrides, and the lines above have not told."""
    values = flatten(duel_format.rules)
    keys = [key for key in duel_format.overrides if not key.startswith(_IN_WORDS) and not key.endswith(".team_size")]
    told = [f"🔧 `{key}` **{plain(value_text(values[key]))}**" for key in keys if key in values]
    more = [t("rules.more_lines", count=len(told) - LISTED_KEYS)] if told[LISTED_KEYS:] else []
    return [*told[:LISTED_KEYS], *more]


def _unread_line(t: Text, duel_format: DuelFormat) -> str | None:
    if not (keys := duel_format.stored.unread):
        return None
    return t("format.unread", keys=t("rules.unread_all") if EVERYTHING in keys else inert(", ".join(keys), 300))
