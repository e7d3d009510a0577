"""Reads `rating_changes`."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import PlayerScope
from engine.storage.tables.ratings import rating_changes

CHARTED = 50


class _Step(NamedTuple):
    rating: int
    change: int


async def trend(scope: PlayerScope, board: str) -> list[int]:
    """This season's rating before its latest duels, and then after each. Empty if none is stored."""
    own = select(rating_changes).filter_by(player_id=scope.player.id, board=board, season=scope.server.season)
    steps = (await scope.tx.all(_Step, own.order_by(rating_changes.c.id.desc()).limit(CHARTED)))[::-1]
    return [steps[0].rating - steps[0].change, *(each.rating for each in steps)] if steps else []


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    """Without the opponents."""
    own = select(*rating_changes.c["board", "season", "at", "change", "rating"]).filter_by(player_id=scope.player.id)
    return await scope.tx.mappings(own.order_by(rating_changes.c.id))
