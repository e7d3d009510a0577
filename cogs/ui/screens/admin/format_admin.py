"""What admins see as they change a duel format: its other controls, questions, and what was changed."""

from cogs.ui.screen import DANGER, WARNING, Button, Screen, Style, lines
from cogs.ui.screens.admin.formats import back_button, label, sentence
from cogs.ui.screens.admin.rule_changes import (
    Changes,
    change_lines,
    history_screen,
    revision_screen,
    revision_title,
    told_lines,
)
from cogs.ui.text import Text
from engine.game.admin.format_list import Losses
from engine.game.admin.revision_log import Links, Revision
from engine.game.core.duel_formats import DuelFormat
from engine.game.core.paging import Page


def more_screen(t: Text, duel_format: DuelFormat, edition: int, links: Links, *, is_default: bool) -> Screen:
    key, made = duel_format.key, not duel_format.is_built_in
    tuned = duel_format.stored.overrides.keys() - {"ruleset"} or duel_format.stored.unread
    return Screen(
        f"🔧 {label(t, duel_format)}{' ⭐' * is_default}",
        lines(sentence(t, duel_format.rules), "", t("format.more_hint"), None if made else t("format.built_in")),
        [
            [
                _step(t, "undo", key, edition)._replace(disabled=links.undo_to is None),
                _step(t, "redo", key, edition)._replace(disabled=links.redo_to is None),
            ],
            [
                Button(f"format_history:{key}", t("format.history"), "📜"),
                Button(f"format_export:{key}", t("format.export"), "📄"),
            ],
            [Button(f"format_default:{key}", t("format.make_default"), "⭐", disabled=is_default)],
            [
                *([Button(f"format_form:{key}:name", t("format.form.name"))] if made else []),
                Button(f"format_reset:{key}", t("format.reset"), disabled=not tuned),
                *([Button(f"format_delete:{key}", t("format.delete"), style=Style.RED)] if made else []),
            ],
            [back_button(t, duel_format)],
        ],
    )


def with_revision(t: Text, screen: Screen, key: str, edition: int, revision: Revision) -> Screen:
    """The format's screen, with what has just been changed and the way back."""
    screen.fields = [(f"✅ {revision_title(t, revision)}", told_lines(t, revision, 200, in_words=True))]
    screen.footer = t("format.applied")
    screen.inner_row = [_step(t, "redo" if revision.action == "undo" else "undo", key, edition), *screen.inner_row]
    return screen


def question_screen(t: Text, duel_format: DuelFormat, ask: str, changes: Changes, buttons: list[Button]) -> Screen:
    body = lines(ask, change_lines(t, changes, 1500) or None, "", t("preview.unchanged"))
    return Screen(f"⚔️ {label(t, duel_format)}", body, [buttons, [_cancel(t, duel_format)]], colour=WARNING)


def delete_screen(t: Text, duel_format: DuelFormat, losses: Losses) -> Screen:
    return Screen(
        t("format.delete_ask.title", name=label(t, duel_format)),
        lines(
            t("format.delete_ask.rules", count=losses.revisions),
            t("format.delete_ask.ladder", count=losses.rated_members),
            t("format.delete_ask.default") if losses.is_default else None,
            "",
            t("format.delete_ask.final"),
        ),
        [
            [
                Button(f"confirm:format_delete:{duel_format.key}", t("format.delete"), style=Style.RED),
                _cancel(t, duel_format),
            ]
        ],
        colour=DANGER,
    )


def format_history_screen(t: Text, duel_format: DuelFormat, page: Page[Revision]) -> Screen:
    screen = history_screen(t, page, f"format_history:{duel_format.key}", f"format_revision:{duel_format.key}")
    screen.title = f"📜 {label(t, duel_format)}"
    screen.body = "" if page.items else t("format.no_history")
    screen.rows.append([back_button(t, duel_format)])
    return screen


def format_revision_screen(t: Text, duel_format: DuelFormat, revision: Revision, page: int) -> Screen:
    screen = revision_screen(t, revision, page, f"format_revision:{duel_format.key}")
    screen.title = f"{label(t, duel_format)} · {screen.title}"
    screen.rows.append([Button(f"format_history:{duel_format.key}", t("format.history"), "📜")])
    return screen


def _cancel(t: Text, duel_format: DuelFormat) -> Button:
    return Button(f"format:{duel_format.key}", t("format.cancel"))


def _step(t: Text, action: str, key: str, edition: int) -> Button:
    return Button(f"format_{action}:{key}:{edition}", t(f"format.{action}"), "↩️" if action == "undo" else "↪️")
