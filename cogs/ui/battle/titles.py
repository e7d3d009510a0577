"""What a duel is called."""

from cogs.ui.format_names import format_name
from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleKind, BattleRecord
from engine.game.duels.kinds import InFormat


def played_in(t: Text, kind: BattleKind, ruleset: str) -> str:
    """A duel's format, or any other battle's ruleset. Not yet ready for markdown."""
    if isinstance(kind, InFormat) and kind.format_key:
        return format_name(t, kind.format_key, kind.format_name)
    return t(f"ruleset.{ruleset}")


def duel_title(t: Text, record: BattleRecord) -> str:
    return t(f"duel.title.{record.kind.label}", ruleset=plain(played_in(t, record.kind, record.setup.ruleset)))
