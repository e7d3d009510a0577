"""Stops deleting and restarting an account from being a tap of starters, coins and rated wins for a friend."""

from sqlalchemy import func, select

from engine.combat.dice import seed_from
from engine.game.game import DAY_MS, Scope, Turn
from engine.storage.tables import farewells


async def note_farewell(scope: Scope, user_id: int) -> None:
    await scope.tx.put(farewells, server_id=scope.server.id, mark=_mark(scope, user_id), until=scope.now + DAY_MS)


async def probation_ends(turn: Turn, *others: Turn) -> int | None:
    """When whoever of these came straight back may trade and be rated again; None if all may now."""
    marks = [_mark(turn, each.player.user_id) for each in (turn, *others)]
    pending = (farewells.c.server_id == turn.server.id, farewells.c.mark.in_(marks), farewells.c.until > turn.now)
    until: int | None = await turn.tx.value(select(func.max(farewells.c.until)).where(*pending))
    return until


def _mark(scope: Scope, user_id: int) -> int:
    return seed_from(scope.server.secret, "farewell", user_id)
