"""Stops deleting and restarting an account from being a tap of starters, coins and rated wins for a friend."""

from sqlalchemy import select

from engine.combat.dice import seed_from
from engine.game.game import DAY_MS, Scope, Turn
from engine.storage.tables import farewells


async def note_farewell(scope: Scope, user_id: int) -> None:
    await scope.tx.put(farewells, server_id=scope.server.id, mark=_mark(scope, user_id), until=scope.now + DAY_MS)


async def probation_ends(turn: Turn) -> int | None:
    """When a member who came straight back may trade and be rated again; None if they may now."""
    found = select(farewells.c.until).filter_by(server_id=turn.server.id, mark=_mark(turn, turn.player.user_id))
    until: int | None = await turn.tx.value(found.where(farewells.c.until > turn.now))
    return until


def _mark(scope: Scope, user_id: int) -> int:
    return seed_from(scope.server.secret, "farewell", user_id)
