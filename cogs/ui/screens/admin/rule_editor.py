"""One rule with the controls that change it, and an admin's other tools for rules and formats."""

from cogs.ui.event_words import covering_lines, rival_lines
from cogs.ui.form import Form, Question
from cogs.ui.format_names import format_label
from cogs.ui.markup import ELEMENT_ICONS
from cogs.ui.pager import pager
from cogs.ui.rule_words import (
    choices_of,
    entry_name,
    list_kind,
    range_text,
    rule_name,
    typed_value,
    value_words,
)
from cogs.ui.screen import DANGER, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.admin.rule_changes import overriding_lines, step_button
from cogs.ui.screens.admin.rules import back_button, format_options, page_footer, section_of, sentence, title
from cogs.ui.text import Text
from engine.content.matching import fold
from engine.content.rules.keys import Parameter
from engine.game.admin.format_list import Losses
from engine.game.admin.layers import Layer
from engine.game.admin.revisions import Links
from engine.game.core.paging import page_of
from engine.game.creatures.names import LONGEST_NAME

NAME, SOURCE, VALUE, FILE = "name", "source", "value", "file"
CHANGE, PREVIEW = "change", "preview"
IN_A_MENU = 25


def rule_screen(t: Text, layer: Layer, parameter: Parameter, number: int, *, admin: bool) -> Screen:
    """The pages are of a list: for an admin, of all that it could hold."""
    key, value, beneath = parameter.key, layer.values[parameter.key], layer.beneath[parameter.key]
    every = layer.pack.species if parameter.kind == "species" else layer.pack.move_names
    entries = {*value, *(every if admin else ())} if parameter.is_list else set()
    page = page_of(sorted(entries, key=lambda each: fold(entry_name(t, parameter, each))), number, IN_A_MENU)
    ways = {way: f"{layer.key}:{key}:{layer.edition}:{way}" for way in (CHANGE, PREVIEW)}
    controls: list[Row]
    if parameter.is_list:
        verb, mark = ("feature", "⭐") if list_kind(parameter) == "featured" else ("ban", "🚫")
        options = [Option(each, entry_name(t, parameter, each), emoji=mark * (each in value)) for each in page.items]
        banned, allowed = [each for each in options if each.emoji], [each for each in options if not each.emoji]
        controls = [
            [Menu(f"rule_set:{layer.key}:{key}:{layer.edition}:{way}", t(f"rules.{verb}.{way}"), listed, IN_A_MENU)]
            for way, listed in ((CHANGE, allowed), ("lift", banned), (PREVIEW, options))
            if listed
        ]
    elif parameter.kind == "choices":
        marks = {str(element): icon for element, icon in ELEMENT_ICONS.items()}
        options = [Option(each, words, emoji=marks.get(each, "")) for words, each in choices_of(t, parameter)]
        ticked = [each._replace(chosen=each.value in value) for each in options]
        controls = [
            [Menu(f"rule_set:{ways[CHANGE]}", t("rules.choose.allowed"), ticked, len(options))],
            [Menu(f"rule_set:{ways[PREVIEW]}", t("rules.choose.preview"), options, len(options))],
        ]
    elif parameter.kind in ("switch", "choice"):
        options = [Option(each, words) for words, each in choices_of(t, parameter) if each != typed_value(value)]
        controls = [[Menu(f"rule_set:{to}", t(f"rules.choose.{way}"), options)] for way, to in ways.items()]
    else:
        controls = [[Button(f"rule_form:{to}", t(f"rules.ask_number.{way}")) for way, to in ways.items()]]
    if key in layer.overrides.keys() - layer.blank:
        controls.append([Button(f"rule_drop:{layer.key}:{key}:{layer.edition}", t("rules.drop_one"))])
    fixed = key == "ruleset" and layer.format and layer.format.is_built_in
    name, about = rule_name(t, key), t(f"parameter.{key}")
    shown = value_words(t, key, page.items if parameter.is_list and not admin else value, IN_A_MENU)
    return Screen(
        title(t, layer),
        lines(
            f"{name}: **{shown}**",
            None if about in name else f"-# {about}",
            None if value == beneath else t("rules.beneath", value=value_words(t, key, beneath)),
            overriding_lines(t, layer, {key: (beneath, value)}) or None,
            *covering_lines(t, layer, [key]),
            *rival_lines(t, layer, key),
        ),
        [
            *(controls if admin and not fixed else []),
            pager(f"rule:{layer.key}:{key}", page),
            [Button(f"rule_part:{layer.key}:{section_of(key)}", t("rules.back")), back_button(t, layer)],
        ],
        footer=page_footer(t, page),
    )


def number_form(t: Text, layer: Layer, parameter: Parameter, way: str) -> Form:
    key, hint = parameter.key, f"{rule_name(t, parameter.key)} ({range_text(parameter)})"
    question = Question(VALUE, t("rules.new_value"), typed_value(layer.values[key]), hint=hint)
    return Form(f"rule_set:{layer.key}:{key}:{layer.edition}:{way}", t(f"rules.ask_number.{way}"), [question])


def manage_screen(t: Text, layer: Layer, links: Links) -> Screen:
    key, made = layer.key, layer.format and not layer.format.is_built_in
    default = t("format.make_default" if key else "format.no_default")
    rename = Button(f"format_form:{key}", t("format.rename"))
    return Screen(
        f"🔧 {title(t, layer)}",
        lines(sentence(t, layer.rules), t("format.built_in") if key and not made else None),
        [
            [
                step_button(t, layer, "undo")._replace(disabled=links.undo_to is None),
                step_button(t, layer, "redo")._replace(disabled=links.redo_to is None),
            ],
            [
                Button(f"rules_upload:{key}", t("rules.import")),
                Button(f"rules_reset:{key}", t("rules.reset"), disabled=not layer.alters(layer.blank)),
            ],
            [] if key == layer.server.default_format else [Button(f"format_default:{key}", default, "⭐")],
            [rename, Button(f"format_delete:{key}", t("format.delete"), style=Style.RED)] if made else [],
            [Button("format_form:", t("format.new"), "✨"), back_button(t, layer)],
        ],
    )


def upload_form(t: Text, layer: Layer) -> Form:
    return Form(f"rules_import:{layer.key}", t("rules.import"), [Question(FILE, t("rules.file"), is_file=True)])


def name_form(t: Text, layer: Layer) -> Form:
    """Renames a format or, from the server's rules, makes one."""
    name = Question(NAME, t("format.ask.name"), layer.format.name if layer.format else "", longest=LONGEST_NAME)
    if layer.format:
        return Form(f"format_named:{layer.key}", t("format.rename"), [name])
    source = Question(SOURCE, t("format.ask.source"), layer.default_format.key, format_options(t, layer))
    return Form("format_named:", t("format.new"), [name, source])


def delete_screen(t: Text, layer: Layer, losses: Losses) -> Screen:
    heir = format_label(t, layer.server.rules.ruleset, "")
    body = lines(
        t("format.delete_ask.rules", count=losses.revisions),
        t("format.delete_ask.ladder", count=losses.rated_members),
        t("format.delete_ask.default", name=heir) if losses.is_default else None,
        "",
        t("format.delete_ask.final"),
    )
    buttons = [Button(f"confirm:format_delete:{layer.key}", t("format.delete"), style=Style.RED), back_button(t, layer)]
    export = Button(f"rules_export:{layer.key}", t("rules.export"))
    return Screen(t("format.delete_ask.title", name=title(t, layer)), body, [[export], buttons], colour=DANGER)
