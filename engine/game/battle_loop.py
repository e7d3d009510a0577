"""Live battles: presses, the tick that saves them all, their ending, and their return after a restart."""

import logging
from collections.abc import Callable

from sqlalchemy import bindparam, select

from engine.combat import records
from engine.combat.dice import dice_from
from engine.combat.kernel import CATCH, Battle
from engine.combat.simulation import FRAME_MS, presses
from engine.errors import Unavailable
from engine.game.battles.advance import catch_up, contained
from engine.game.battles.store import Settler, conclude, read_record
from engine.game.core.context import Game
from engine.game.core.live_battles import RECENT_EVENTS, BattleRecord, LiveBattle, MessageRef
from engine.game.core.messages import Refusal
from engine.game.duels import challenges, tutorial
from engine.game.tower import progress
from engine.game.wild import captures
from engine.storage.tables import battles, checkpoints, engagements
from engine.storage.transaction import Record, Transaction

log = logging.getLogger(__name__)

TICK_SECONDS = 1
SETTLERS: dict[str, Settler] = {
    "wild": captures.settle,
    "duel": challenges.settle,
    "practice": challenges.settle,
    "ghost": challenges.settle,
    "lesson": tutorial.settle,
    "tower": progress.settle,
    "delve": progress.settle,
}
_SAVE = checkpoints.update().where(checkpoints.c.battle_id == bindparam("id"))


def seat_of(record: BattleRecord, user_id: int) -> int:
    for number, seat in enumerate(record.seats):
        if seat.user_id == user_id:
            return number
    raise Refusal("spectator")


def press(game: Game, live: LiveBattle, user_id: int, seat: int, action: str) -> None:
    """Touches no database: the next tick saves it. A press that no longer means anything is dropped."""
    if seat_of(live.record, user_id) != seat:
        raise Refusal("not_your_seat")
    catch_up(game, live)
    if not live.over and action != CATCH:
        with contained(live):
            live.battle.submit(seat, action)


async def settle(game: Game, live: LiveBattle) -> None:
    """Store a finished battle's result. If the database is unavailable, the next tick tries again."""
    if live.record.report or not live.over:
        return
    try:
        async with game.scope(live.record.server_id, write=True) as scope:
            await conclude(scope, live.record, None if live.broken else live.battle, SETTLERS[live.record.kind])
    except Unavailable as error:
        log.warning("Battle %s is waiting to be recorded: %s", live.record.id, error)
    except Exception:
        log.exception("Battle %s could not be settled and is void", live.record.id)
        live.broken = True


async def tick(game: Game) -> None:
    running = [live for live in game.live.values() if not live.record.report]
    for live in running:
        catch_up(game, live)
        _let_computer_press(live)
    began = game.clock.steady()
    if await save_progress(game):
        for live in running:
            await settle(game, live)
            if game.clock.steady() - began > 1000 * TICK_SECONDS:
                break  # the next save comes first, however many battles end at once


async def run(game: Game) -> None:
    while True:
        due = game.clock.steady() + 1000 * TICK_SECONDS
        try:
            await tick(game)
        except Exception:
            log.exception("A tick failed")
        await game.clock.sleep(max(50, due - game.clock.steady()) / 1000)


async def save_progress(game: Game) -> bool:
    """One commit for every live battle. False if the database is unavailable."""
    if not game.live:
        return True
    try:
        async with game.database.write() as tx:
            if rows := _checkpoints(game):
                await tx.run(_SAVE, rows)
    except Unavailable as error:
        log.warning("Live battles could not be saved: %s", error)
        return False
    return True


async def retire(game: Game, live: LiveBattle) -> bool:
    """Forget a battle whose last frame has been shown, or never can be. False if it must be asked again."""
    game.live.pop(live.record.id, None)
    try:
        async with game.database.write() as tx:
            await tx.delete(checkpoints, checkpoints.c.battle_id == live.record.id)
    except Unavailable as error:
        log.warning("Battle %s is waiting to be put away: %s", live.record.id, error)
        return False
    return True


async def resume(game: Game, ours: Callable[[int], bool] = lambda server_id: True) -> list[LiveBattle]:
    """Bring back the battles of our own servers, standing still until something catches them up."""
    async with game.database.write() as tx:
        for row in await tx.all(select(battles, checkpoints).join(checkpoints)):
            if not ours(row.server_id):
                continue
            try:
                game.live[row.id] = await _revive(tx, row)
            except Unavailable:
                raise
            except Exception:
                log.exception("Battle %s cannot be resumed and is void", row.id)
                await _abandon(tx, row.id, game.clock.now())
    return list(game.live.values())


async def _revive(tx: Transaction, row: Record) -> LiveBattle:
    record = await read_record(tx, row)
    battle = Battle.replay(record.setup, records.unpack_commands(row.commands), row.clock, keep=RECENT_EVENTS)
    return LiveBattle(record, battle, MessageRef(row.channel_id, row.message_id, row.token, row.token_at, row.language))


async def _abandon(tx: Transaction, battle_id: int, now: int) -> None:
    await tx.update(battles, battles.c.id == battle_id, battles.c.ended_at.is_(None), ended_at=now)
    await tx.delete(engagements, engagements.c.battle_id == battle_id)
    await tx.delete(checkpoints, checkpoints.c.battle_id == battle_id)


def _checkpoints(game: Game) -> list[dict[str, object]]:
    rows = []
    for live in game.live.values():
        if not live.broken:
            with contained(live):
                rows.append(_checkpoint(live))
    return rows


def _checkpoint(live: LiveBattle) -> dict[str, object]:
    message_ref = live.message_ref
    return {
        "id": live.record.id,
        "clock": live.battle.now,
        "commands": records.pack_commands(live.battle.commands),
        "channel_id": message_ref.channel_id,
        "message_id": message_ref.message_id,
        "token": message_ref.token,
        "token_at": message_ref.token_at,
    }


def _let_computer_press(live: LiveBattle) -> None:
    policy, battle = live.record.context.get("pilot"), live.battle
    if policy and not live.over and battle.now - live.looked_at >= FRAME_MS:
        live.looked_at = battle.now
        with contained(live):
            for action in presses(battle, 1, policy, dice_from(battle.setup.seed, battle.now)):
                battle.submit(1, action)
