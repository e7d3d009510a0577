"""Stops deleting and restarting an account from being a tap of energy, or of gifts and rated wins for a friend."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from engine.combat.dice import seed_from
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.set_back import DRIFT_MS, PROBATION_MS, restart_waits
from engine.storage.tables.players import farewells

_LATEST = select(func.max(farewells.c.until)).where(
    farewells.c.server_id == bindparam("server"),
    farewells.c.mark.in_(bindparam("marks", expanding=True)),
    farewells.c.until > bindparam("now"),
    farewells.c.until <= bindparam("latest"),  # any later was set by a clock that ran ahead
)


class EnergyLeft(NamedTuple):
    energy: int
    energy_at: int


async def start_probation(scope: Scope, user_id: int, left: EnergyLeft) -> None:
    mark, until = mark_of(scope, user_id), scope.now + PROBATION_MS
    await scope.tx.put(farewells, server_id=scope.server.id, mark=mark, until=until, **left._asdict())


async def energy_on_return(scope: Scope, user_id: int) -> EnergyLeft:
    """What a member's deleted account had, or for anyone else a full bar."""
    theirs = select(farewells).filter_by(server_id=scope.server.id, mark=mark_of(scope, user_id))
    if await scope.tx.value(theirs.where(farewells.c.until > scope.now + PROBATION_MS)):
        await restart_waits(scope.tx, scope.server.id, scope.now)
    left = await scope.tx.first(EnergyLeft, theirs.where(farewells.c.energy.is_not(None)))
    return left or EnergyLeft(scope.rules.capture.max_energy, scope.now)


async def probation_ends(scope: PlayerScope, *others: PlayerScope) -> int | None:
    """When whoever of these came straight back may trade and be rated again; None if all may now."""
    marks = [mark_of(scope, each.player.user_id) for each in (scope, *others)]
    latest = scope.now + PROBATION_MS + DRIFT_MS
    until: int | None = await scope.tx.value(_LATEST, server=scope.server.id, marks=marks, now=scope.now, latest=latest)
    return until


def mark_of(scope: Scope, user_id: int) -> int:
    return seed_from(scope.server.secret, "farewell", user_id)
