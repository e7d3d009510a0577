"""The kinds of board that members can ask for, and where each is stored."""

from engine.content.pack.model import Pack
from engine.game.core.context import Scope
from engine.game.core.duel_formats import duel_board, format_called
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.core.weeks import week_of
from engine.game.rankings import boards
from engine.game.rankings.score_counts import BoardKey

SPECIES_KINDS = ("used", "winning")
FORMAT_KINDS = ("duel", "ladder", "wins", "streak", *SPECIES_KINDS)
"""Each format has one of these."""
RULESET_KINDS = ("tower", "ascent", "delve")
MEMBER_KINDS = ("duel", "ladder", "wins", "streak", "cups", *RULESET_KINDS, "raid", "collection")
KINDS = (*MEMBER_KINDS, *SPECIES_KINDS)
SEASONAL_KINDS = (*FORMAT_KINDS, "cups", "tower", "ascent")


def key_for(server: Server, pack: Pack, kind: str, key: str) -> str:
    """With no key it is the server's own. Where boards go by ruleset, a format stands for its ruleset."""
    found = format_called(server, pack, key or (server.rules.ruleset if kind in RULESET_KINDS else ""))
    return found.rules.ruleset if kind in RULESET_KINDS else found.key


def stored_as(scope: Scope, kind: str, key: str, season: int | None = None) -> BoardKey:
    """`key` is one that `key_for` gave. The season is the server's own if left out."""
    if season and season > scope.server.season:
        raise Refusal("no_such_season", season=scope.server.season)
    board = {
        **dict.fromkeys(("duel", *SPECIES_KINDS), duel_board(key)),
        "ladder": boards.ladder_board(key),
        "wins": boards.wins_board(key),
        "streak": boards.streak_board(key),
        "cups": boards.CUPS_BOARD,
        "tower": boards.tower_board(key),
        "ascent": boards.tower_board(key, no_loads=True),
        "delve": boards.delve_board(key),
        "raid": boards.RAID_BOARD,
        "collection": boards.COLLECTION_BOARD,
    }[kind]
    periods = {"delve": scope.day, "raid": week_of(scope), "collection": boards.EVERY_SEASON}
    return BoardKey(scope.server.id, board, periods.get(kind, season or scope.server.season))
