"""Drops the replays of old battles, a few at a time. Their results stay."""

import logging
from collections.abc import Callable

from sqlalchemy import Select, bindparam, select

from engine.combat import records
from engine.game.battles.store import read_kind
from engine.game.core.context import DAY_MS, Game
from engine.game.old_replays.finals import is_final
from engine.storage.tables.battles import UNSWEPT, BattleRow, battles
from engine.storage.tables.servers import servers
from engine.storage.tables.stars import stars
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

BATCH, PAUSE_SECONDS = 20, 0.2
DUE = (
    select(battles)
    .where(UNSWEPT, battles.c.server_id == bindparam("server"), battles.c.ended_at <= bindparam("before"))
    .order_by(battles.c.ended_at)
)


async def sweep(game: Game, ours: Callable[[int], bool]) -> int:
    """Returns how many replays went."""
    if game.replay_days is None:
        return 0
    before, pruned = game.clock.now() - game.replay_days * DAY_MS, 0
    async with game.database.read() as tx:
        server_ids = await tx.column(select(servers.c.id))
    for server_id in filter(ours, server_ids):
        while await _any_due(game, server_id, before):
            async with game.database.write(server_id) as tx:
                rows = await tx.all(BattleRow, DUE.limit(BATCH), server=server_id, before=before)
                pruned += await _prune(game, tx, rows)
            await game.clock.sleep(PAUSE_SECONDS * len(rows) / BATCH)
    return pruned


async def _any_due(game: Game, server_id: int, before: int) -> bool:
    """So that a server with nothing to prune takes no turn to write."""
    async with game.database.read() as tx:
        return bool(await tx.value(DUE.with_only_columns(battles.c.id).limit(1), server=server_id, before=before))


async def _prune(game: Game, tx: Transaction, rows: list[BattleRow]) -> int:
    starred = await tx.column(select(stars.c.battle_id).where(stars.c.battle_id.in_([row.id for row in rows])))
    pruned = 0
    for row in rows:
        setup = None if row.id in starred else await _setup_left(game, tx, row)
        # Setting the key makes SQLite take the row out and put it back, which merges half-empty pages.
        # A row that shrank in place would go on holding its whole page.
        slim = {"id": row.id, "setup": setup, "history": row.history and b""} if setup else {}
        await tx.update(battles, battles.c.id == row.id, swept=True, **slim)
        pruned += bool(setup and row.history)
    return pruned


async def _setup_left(game: Game, tx: Transaction, row: BattleRow) -> bytes | None:
    """None for a battle that stays whole. One that cannot be read must not hold up those behind it."""
    try:
        kind, setup = read_kind(game, row.kind, row.context), records.prune_setup(row.setup)
    except Exception:
        log.exception("Battle %s cannot be read, so it is not pruned", row.id)
        return None
    return None if await is_final(tx, kind) else setup


async def reconsider(tx: Transaction, battle_ids: Select[int]) -> None:
    """These are losing a star, so the next sweep must look at them again."""
    await tx.update(battles, battles.c.id.in_(battle_ids), battles.c.swept, swept=False)
