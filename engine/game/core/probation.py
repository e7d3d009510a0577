"""Stops deleting and restarting an account from being a tap of starters, coins and rated wins for a friend."""

from sqlalchemy import bindparam, func, select

from engine.combat.dice import seed_from
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.storage.tables import farewells

_LATEST = select(func.max(farewells.c.until)).where(
    farewells.c.server_id == bindparam("server"),
    farewells.c.mark.in_(bindparam("marks", expanding=True)),
    farewells.c.until > bindparam("now"),
)


async def start_probation(scope: Scope, user_id: int) -> None:
    await scope.tx.put(farewells, server_id=scope.server.id, mark=_mark(scope, user_id), until=scope.now + DAY_MS)


async def probation_ends(scope: PlayerScope, *others: PlayerScope) -> int | None:
    """When whoever of these came straight back may trade and be rated again; None if all may now."""
    marks = [_mark(scope, each.player.user_id) for each in (scope, *others)]
    until: int | None = await scope.tx.value(_LATEST, server=scope.server.id, marks=marks, now=scope.now)
    return until


def _mark(scope: Scope, user_id: int) -> int:
    return seed_from(scope.server.secret, "farewell", user_id)
