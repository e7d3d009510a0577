"""The buttons that many screens have in common."""

from dataclasses import replace

from cogs.ui.screen import Button, Screen
from cogs.ui.text import Text

HOME = "home"
MOST_CONTROLS = 35
"""Rows included. Discord allows 40 components, and the frame takes up to five."""
LETTERS_IN_A_ROW = 20
"""Beside Home, on a phone. An emoji or a button's padding counts as four."""


def home_button(t: Text) -> Button:
    return Button(HOME, t("button.home"), "🏠")


def share_button(t: Text, what: str, *subject: object) -> Button:
    return Button(f"share:{what}:{','.join(map(str, subject))}", t("button.share"), "📣")


def with_way_home(t: Text, screen: Screen) -> Screen:
    """Home comes last: beside the last buttons if it fits there, else under them."""
    rows = [row for row in screen.rows if row]
    controls = [control for row in (screen.inner_row, *rows) for control in row]
    if not screen.way_home or any(each.id == HOME for each in controls):
        return screen
    if len(controls) + len(rows) + len(screen.files) + 3 * len(screen.entries) + 2 > MOST_CONTROLS:
        return screen
    last = [each for each in rows[-1] if isinstance(each, Button)] if rows else []
    if 0 < len(last) < 5 and sum(len(each.label) + 4 for each in last) <= LETTERS_IN_A_ROW:
        return replace(screen, rows=[*rows[:-1], [*last, home_button(t)]])
    return replace(screen, rows=[*rows, [home_button(t)]])


def moved_screen(t: Text, *, private: bool) -> Screen:
    """What is left of a panel once its player has asked for another."""
    screen = Screen(body=t("panel.moved"))
    return with_way_home(t, screen) if private else screen
