"""A duel format's name on a screen."""

from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.content.rules.overrides import BUILT_IN
from engine.game.core.duel_formats import name_key


def format_name(t: Text, key: str, name: str) -> str:
    """For a button, a menu or a suggestion, where Discord draws no markdown."""
    return t(name_key(key)) if key in BUILT_IN else name


def format_label(t: Text, key: str, name: str) -> str:
    """For a message's text."""
    return plain(format_name(t, key, name))
