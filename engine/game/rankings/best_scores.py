"""Scores on the boards that keep a player's best. `ratings` keeps the duel boards."""

from sqlalchemy import select

from engine.game.core.context import PlayerScope
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.tables.boards import scores


async def best_score(scope: PlayerScope, board: str, season: int) -> int:
    """0 for none: `record_best` never stores a 0."""
    return int(
        await scope.tx.value(select(scores.c.score).filter_by(player_id=scope.player.id, board=board, season=season))
        or 0
    )


async def record_best(scope: PlayerScope, board: str, season: int, score: int) -> None:
    if score > (best := await best_score(scope, board, season)):
        await put_score(scope.tx, BoardKey(scope.server.id, board, season), scope.player.id, best or None, score)
