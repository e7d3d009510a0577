"""The rules of a server or of one of its formats, as everyone reads them."""

from typing import Any

from cogs.ui.entry_limits import limit_words, limits_line
from cogs.ui.event_words import covering_lines
from cogs.ui.format_names import format_label, format_name
from cogs.ui.markup import inert, minutes, plain
from cogs.ui.pager import pager
from cogs.ui.rule_words import rule_line, rule_name
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.rules.keys import PARAMETERS
from engine.content.rules.model import FORMAT_ONLY, MAX_TEAM, Rules
from engine.content.rules.stored import EVERYTHING
from engine.game.admin.layers import Layer
from engine.game.core.duel_formats import formats_of
from engine.game.core.paging import Page, page_of
from engine.game.core.servers import Server
from engine.game.events.layer import EventLayer

LISTED_KEYS, RULES_ON_A_PAGE = 6, 8
_BANS = ("battle.banned_species", "battle.banned_moves")
_TOLD_ABOVE = ("ruleset", "entry.", "battle.level_cap", "battle.equal_levels", "battle.time_cap", *_BANS)


def title(t: Text, layer: Layer) -> str:
    if isinstance(layer, EventLayer):
        return f"🎉 {plain(t.event(layer.event.name))}"
    return format_label(t, layer.key, layer.format.name) if layer.format else t("rules.title")


def back_button(t: Text, layer: Layer) -> Button:
    label, icon = (t("event.open"), "🎉") if isinstance(layer, EventLayer) else (t("rules.open"), "📜")
    return Button(f"rules:{layer.key}", label, icon, Style.BLUE)


def page_footer(t: Text, page: Page[Any]) -> str:
    return t("page.of", page=page.number, last=page.last) if page.last > 1 else ""


def section_of(key: str) -> str:
    return PARAMETERS[key].section or "battle"


def unread_line(t: Text, server: Server) -> str | None:
    return _unread(t, "rules.unread", server.revision, server.unread_rules)


def sentence(t: Text, rules: Rules) -> str:
    levels = "equal" if rules.battle.equal_levels or rules.entry.creatures != "own" else "capped"
    return t(
        "format.sentence" if RULESETS[rules.ruleset].uses_growth else "format.sentence_without_levels",
        mode=t(f"ruleset.{rules.ruleset}"),
        size=rules.team_size(rules.ruleset),
        levels=t(f"format.levels.{levels}", level=rules.battle.level_cap),
        creatures=t(f"format.with.{rules.entry.creatures}"),
    )


def format_options(t: Text, layer: Layer) -> list[Option]:
    formats = formats_of(layer.server, layer.pack)
    return [Option(each.key, format_name(t, each.key, each.name), _gist(t, each.rules)) for each in formats]


def _gist(t: Text, rules: Rules) -> str:
    return " · ".join([*limit_words(t, rules).values(), sentence(t, rules)])


def rules_screen(t: Text, layer: Layer, *, admin: bool, news: str = "") -> Screen:
    key, rules, values, default = layer.key, layer.rules, layer.values, layer.default_format.key
    told_above = (*_TOLD_ABOVE, f"{rules.ruleset}.team_size")
    tuned = [f"✏️ {rule_line(t, each, values[each])}" for each in layer.overrides if not each.startswith(told_above)]
    formats = [
        format_label(t, f.key, f.name) + " ⭐" * (f.key == default) for f in formats_of(layer.server, layer.pack)
    ]
    body = lines(
        news or None,
        _unread(t, "format.unread" if key else "rules.unread", layer.revision, layer.unread),
        sentence(t, rules),
        "",
        limits_line(t, rules),
        *_entry_lines(t, rules, always=bool(layer.format and layer.format.is_strict(rated=False))),
        t("format.clock", clock=minutes(1000 * rules.battle.time_cap_seconds)),
        *(f"🚫 {rule_line(t, each, values[each])}" for each in _BANS if values[each]),
        *tuned[:LISTED_KEYS],
        t("rules.more_lines", count=len(tuned) - LISTED_KEYS) if tuned[LISTED_KEYS:] else None,
        *covering_lines(t, layer, layer.keys, coming=False),
        *(() if key else ("", t("format.list", names=", ".join(formats)))),
    )
    play = [
        Button(f"duel:{key}", t("format.duel"), "⚔️", Style.GREEN),
        Button(f"board:{key}", t("button.leaderboard"), "🏆"),
    ]
    rows: list[Row] = [
        play if key else [],
        [Button(f"rule:{key}:{each}", rule_name(t, each)) for each in FORMAT_ONLY if admin and key],
        [Button(f"rule:{key}:{each}", rule_name(t, each), "🚫") for each in _BANS if admin],
        [sections_menu(t, layer, "rules.pick_to_change" if admin else "rules.pick")],
        [Menu("rules::menu", t("format.pick"), format_options(t, layer))],
        [Button(f"revisions:{key}", t("rules.history")), Button(f"rules_export:{key}", t("rules.export"))],
        [
            *([Button(f"rules_manage:{key}", t("rules.manage"), "🔧")] if admin else []),
            *([Button("rules:", t("rules.server"))] if key else []),
            *([Button("format_form:", t("format.new"), "✨")] if admin and not key else []),
        ],
        [hub_button(t)] if admin else [],
    ]
    footer = t("format.default_footer" if key else "format.list_footer") if key in ("", default) else ""
    return Screen(f"{'⚔️' if key else '📜'} {title(t, layer)}{' ⭐' * (key == default)}", body, rows, footer=footer)


def section_screen(t: Text, layer: Layer, section: str, number: int, *, admin: bool) -> Screen:
    keys = sorted((key for key in layer.keys if section_of(key) == section), key=lambda key: "team_size" not in key)
    page, values, own = page_of(keys, number, RULES_ON_A_PAGE), layer.values, layer.overrides.keys() - layer.blank
    options = [Option(key, rule_name(t, key, in_section=True)) for key in page.items]
    return Screen(
        f"{title(t, layer)} · {t(f'section.{section}')}",
        lines(
            *(f"{'✏️' if key in own else '•'} {rule_line(t, key, values[key], in_section=True)}" for key in page.items),
            *covering_lines(t, layer, page.items, coming=False),
        ),
        [
            pager(f"rule_part:{layer.key}:{section}", page),
            [Menu(f"rule:{layer.key}", t("rules.change_one" if admin else "rules.see_one"), options)],
            [sections_menu(t, layer, "rules.pick")],
            [back_button(t, layer)],
        ],
        footer=lines(page_footer(t, page) or None, t("rules.footer") if own.intersection(page.items) else None),
    )


def sections_menu(t: Text, layer: Layer, placeholder: str) -> Menu:
    sections = dict.fromkeys(["battle", "entry", layer.rules.ruleset, *map(section_of, layer.keys)])
    return Menu(f"rule_part:{layer.key}", t(placeholder), [Option(each, t(f"section.{each}")) for each in sections])


def _unread(t: Text, message: str, revision: int, keys: tuple[str, ...]) -> str | None:
    which = t("rules.unread_all") if EVERYTHING in keys else inert(", ".join(keys), 300)
    return t(message, revision=revision, keys=which) if keys else None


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
    size = rules.team_size(rules.ruleset)
    if entry.legendaries < (entry.hand_size if entry.drafted else min(MAX_TEAM, size)):
        limits.append(t("format.entry.legendaries", count=entry.legendaries))
    limited = [t("format.entry.always" if always else "format.entry.rated", limits="; ".join(limits))] if limits else []
    if entry.creatures == "built":
        return [t("duel.will_build", hand=entry.hand_size, count=size, seconds=entry.draft_seconds), *limited]
    rolls = t("format.entry.evened" if entry.evened_rolls else "format.entry.as_caught")
    return [
        t("format.entry.own"),
        *([rolls] if RULESETS[rules.ruleset].uses_growth else []),
        *limited,
    ]
