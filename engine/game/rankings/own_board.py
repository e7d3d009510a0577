"""The board that a member sees when they name none."""

from typing import NamedTuple

from sqlalchemy import select

from engine.combat.registry import RULESETS
from engine.game.core.context import Game, Who
from engine.game.core.duel_formats import all_formats
from engine.game.rankings.board_kinds import RULESET_KINDS, key_for, stored_as
from engine.storage.tables.boards import ScoreRow, scores

KINDS = ("duel", "ladder", *RULESET_KINDS, "cups", "raid", "collection")
"""In order of preference."""


class Choice(NamedTuple):
    kind: str
    key: str


async def choose(game: Game, who: Who, kind: str | None, key: str, season: int) -> Choice:
    """It keeps a kind or a format that is given, and otherwise goes by where the member stands.

    Everyone has a collection, so a rank there comes after a duel board on which they are about to get one.
    """
    async with game.scope(who.server_id) as scope:
        if not (player := await scope.find_player(who.user_id)) or (kind and key):
            return Choice(kind or "duel", key)
        formats = [each.key for each in await all_formats(scope)]
        ranked: dict[tuple[str, int], tuple[int, bool, Choice]] = {}
        for order, each in enumerate([kind] if kind else ["duel", "ladder"] if key else KINDS):
            usual = key_for(scope.server, scope.pack, each, key)
            for played in [usual] if key else [usual, *(RULESETS if each in RULESET_KINDS else formats)]:
                stored = stored_as(scope, each, played, season)
                ranked.setdefault((stored.board, stored.season), (order, played != usual, Choice(each, played)))
        periods = {period for _, period in ranked if not season or period == season}
        own = select(scores).where(scores.c.player_id == player.id, scores.c.season.in_(periods))
        rows = [row for row in await scope.tx.all(ScoreRow, own) if (row.board, row.season) in ranked]

    def distance(row: ScoreRow) -> tuple[int, ...]:
        order, unusual, choice = ranked[row.board, row.season]
        return choice.kind == "collection", row.duels_missing, order, unusual, -(row.wins + row.losses + row.draws)

    nearest = min(rows, key=distance, default=None)
    return ranked[nearest.board, nearest.season][2] if nearest else Choice(kind or "duel", key)
