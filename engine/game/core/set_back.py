"""What a clock that ran ahead leaves behind once it is corrected: waits that began in the future."""

from engine.storage.tables.players import farewells, players
from engine.storage.transaction import Transaction

PROBATION_MS = 86_400_000
DRIFT_MS = 60_000
"""A time no further ahead than this is simply waited for."""


async def restart_waits(tx: Transaction, server_id: int, now: int) -> None:
    """Each begins again from now, for the whole server. Nothing is paid for the time between."""
    await tx.update(players, players.c.server_id == server_id, players.c.energy_at > now, energy_at=now)
    here = farewells.c.server_id == server_id
    await tx.update(farewells, here, farewells.c.energy_at > now, energy_at=now)
    await tx.update(farewells, here, farewells.c.until > now + PROBATION_MS, until=now + PROBATION_MS)
