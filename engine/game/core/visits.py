"""That a member used a part of the game in some week, for the parts that leave no dated record of their own."""

from engine.game.core.context import PlayerScope
from engine.game.core.weeks import week_of
from engine.storage.tables import claims


async def record_visit(scope: PlayerScope, place: str) -> None:
    await scope.claim(f"visit:{place}:{week_of(scope)}")


async def visits(scope: PlayerScope, place: str, week: int | None) -> int:
    """At most one a week. With no week, ever."""
    key = claims.c.key.startswith(f"visit:{place}:") if week is None else claims.c.key == f"visit:{place}:{week}"
    return await scope.tx.count(claims, claims.c.player_id == scope.player.id, key)
