"""What a duel is called."""

from cogs.ui.format_names import format_name
from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleKind, BattleRecord
from engine.game.duels.kinds import InFormat
from engine.game.duels.match_games import MatchGame
from engine.game.duels.match_store import Round

NAMED_ROUNDS = 3


def played_in(t: Text, kind: BattleKind, ruleset: str) -> str:
    """A duel's format, or any other battle's ruleset. Not yet ready for markdown."""
    if isinstance(kind, InFormat) and kind.format_key:
        return format_name(t, kind.format_key, kind.format_name)
    return t(f"ruleset.{ruleset}")


def round_label(t: Text, round: Round, form: str = "match") -> str:
    """`form` is "match" for one of its matches, "whole" for all of them, or "brief" where room is short."""
    if round.any_order:
        return t("round.any_order")
    if round.knocks_out and round.last - round.number < NAMED_ROUNDS:
        return t(f"round.{form}.{round.last - round.number}")
    return t(f"round.{form}.numbered", number=round.number, last=round.last)


def match_title(t: Text, tournament: str, round: Round | None) -> str:
    return " · ".join([f"🏆 {plain(tournament)}", *([round_label(t, round)] if round and not round.any_order else [])])


def duel_title(t: Text, record: BattleRecord) -> str:
    if isinstance(record.kind, MatchGame) and record.kind.tournament_id:
        return match_title(t, record.kind.title, record.kind.round)
    return t(f"duel.title.{record.kind.label}", ruleset=plain(played_in(t, record.kind, record.setup.ruleset)))
