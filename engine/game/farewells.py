"""Stops deleting and restarting an account from being a tap of starters, coins and rated wins for a friend."""

from sqlalchemy import bindparam, func, select

from engine.combat.dice import seed_from
from engine.game.game import DAY_MS, Scope, Turn
from engine.storage.tables import farewells

_LATEST = select(func.max(farewells.c.until)).where(
    farewells.c.server_id == bindparam("server"),
    farewells.c.mark.in_(bindparam("marks", expanding=True)),
    farewells.c.until > bindparam("now"),
)


async def note_farewell(scope: Scope, user_id: int) -> None:
    await scope.tx.put(farewells, server_id=scope.server.id, mark=_mark(scope, user_id), until=scope.now + DAY_MS)


async def probation_ends(turn: Turn, *others: Turn) -> int | None:
    """When whoever of these came straight back may trade and be rated again; None if all may now."""
    marks = [_mark(turn, each.player.user_id) for each in (turn, *others)]
    until: int | None = await turn.tx.value(_LATEST, server=turn.server.id, marks=marks, now=turn.now)
    return until


def _mark(scope: Scope, user_id: int) -> int:
    return seed_from(scope.server.secret, "farewell", user_id)
