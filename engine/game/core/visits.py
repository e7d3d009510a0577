"""That a member used a part of the game in some week, for the parts that leave no dated record of their own."""

from engine.game.core.context import PlayerScope
from engine.game.core.weeks import week_of
from engine.storage.tables.players import claims

HIGHEST_GOAL = 10


async def record_visit(scope: PlayerScope, place: str) -> None:
    await scope.claim(f"visit:{place}:{week_of(scope)}")


async def record_visits(scope: PlayerScope, place: str, count: int) -> None:
    """For what a quest asks for several times. It stops counting at the highest goal."""
    week = week_of(scope)
    before = await visits(scope, place, week)
    for number in range(before, min(HIGHEST_GOAL, before + count)):
        await scope.claim(f"visit:{place}:{week}:{number}")


async def visits(scope: PlayerScope, place: str, week: int | None) -> int:
    """With no week, ever."""
    one = f"visit:{place}:{week}"
    of_week = claims.c.key.in_([one, *(f"{one}:{number}" for number in range(HIGHEST_GOAL))])
    key = claims.c.key.startswith(f"visit:{place}:") if week is None else of_week
    return await scope.tx.count(claims, claims.c.player_id == scope.player.id, key)
