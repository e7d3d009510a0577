"""Brings live battles back after a restart, and calls off those that this version would play otherwise."""

import logging
from collections.abc import Callable
from typing import Any

from sqlalchemy import select

from engine.combat import records
from engine.combat.kernel import Battle
from engine.errors import Unavailable
from engine.game.battles.first_battles import is_first
from engine.game.battles.store import conclude, read_record, stage_off
from engine.game.core.context import Game, Scope
from engine.game.core.live_battles import RECENT_EVENTS, BattleRecord, LiveBattle, MessageRef
from engine.storage.tables.battles import BattleRow, CheckpointRow, battles, checkpoints, engagements

log = logging.getLogger(__name__)


async def resume(game: Game, ours: Callable[[int], bool] = lambda server_id: True) -> list[LiveBattle]:
    """The battles of our own servers, standing still until something catches them up."""
    async with game.database.read() as tx:
        saved = {row.battle_id: row for row in await tx.all(CheckpointRow, select(checkpoints))}
        rows = await tx.all(BattleRow, select(battles).join(checkpoints).order_by(battles.c.id))
    for row in rows:
        if not ours(row.server_id):
            continue
        try:
            async with game.scope(row.server_id, write=True) as scope:
                live = await _revive(scope, row, saved[row.id])
                live.is_first = not saved[row.id].clock and await is_first(scope, live.record)
            game.live[row.id] = live
        except Unavailable:
            raise
        except Exception:
            log.exception("Battle %s cannot be resumed and is void", row.id)
            await _abandon(game, row)
    return list(game.live.values())


async def _revive(scope: Scope, row: BattleRow, saved: CheckpointRow) -> LiveBattle:
    record = await read_record(scope, row)
    battle = None if record.report else _replay(record, saved)
    if not (battle or record.report):
        await conclude(scope, record, None, called_off=True)
    message_ref = MessageRef(
        saved.channel_id, saved.message_id, saved.token, saved.token_at, saved.language, saved.private, saved.follow_up
    )
    by_seat: dict[str, Any] = dict(saved.panels or {})
    waited, late_by = by_seat.pop("waited", 0), by_seat.pop("late_by", 0)
    covered_by = tuple(by_seat.pop("covered_by", (0, False)))
    panels = {int(seat): MessageRef(**each) for seat, each in by_seat.items()}
    live = LiveBattle(
        record, battle, message_ref, panels, waiting=any(covered_by), covered_by=covered_by, waited=waited
    )
    live.late_by = late_by
    live.stage_off = await stage_off(scope, record)
    return live


def _replay(record: BattleRecord, saved: CheckpointRow) -> Battle | None:
    try:
        return Battle.replay(record.setup, records.unpack_commands(saved.commands), saved.clock, keep=RECENT_EVENTS)
    except (ValueError, LookupError) as error:  # another version, or an id that this one lacks
        log.warning("Battle %s is called off: %s", record.id, error)
        return None


async def _abandon(game: Game, row: BattleRow) -> None:
    async with game.database.write(row.server_id) as tx:
        await tx.update(battles, battles.c.id == row.id, battles.c.ended_at.is_(None), ended_at=game.clock.now())
        await tx.delete(engagements, engagements.c.battle_id == row.id)
        await tx.delete(checkpoints, checkpoints.c.battle_id == row.id)
