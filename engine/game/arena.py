"""Live battles: presses, the tick that saves them all, their ending, and their return after a restart."""

import logging
from collections.abc import Callable

from sqlalchemy import bindparam, select

from engine.combat import records
from engine.combat.dice import dice_from
from engine.combat.kernel import CATCH, Battle
from engine.combat.simulation import FRAME_MS, presses
from engine.game import captures, duels, lessons
from engine.game.battles import Settler, conclude, read_bout
from engine.game.climb import progress
from engine.game.clockwork import catch_up, contained
from engine.game.game import Game
from engine.game.live import RECENT_EVENTS, Bout, Live, Post
from engine.game.notes import Refusal
from engine.storage.database import Unavailable
from engine.storage.tables import battles, checkpoints, engagements
from engine.storage.transaction import Record, Transaction

log = logging.getLogger(__name__)

TICK_SECONDS = 1
SETTLERS: dict[str, Settler] = {
    "wild": captures.settle,
    "duel": duels.settle,
    "practice": duels.settle,
    "ghost": duels.settle,
    "lesson": lessons.settle,
    "tower": progress.settle,
    "delve": progress.settle,
}
_SAVE = checkpoints.update().where(checkpoints.c.battle_id == bindparam("id"))


def seat_of(bout: Bout, user_id: int) -> int:
    for number, seat in enumerate(bout.seats):
        if seat.user_id == user_id:
            return number
    raise Refusal("spectator")


def press(game: Game, live: Live, user_id: int, seat: int, action: str) -> None:
    """Touches no database: the next tick saves it. A press that no longer means anything is dropped."""
    if seat_of(live.bout, user_id) != seat:
        raise Refusal("not_your_seat")
    catch_up(game, live)
    if not live.over and action != CATCH:
        with contained(live):
            live.battle.submit(seat, action)


async def settle(game: Game, live: Live) -> None:
    """Store a finished battle's result. If the database is unavailable, the next tick tries again."""
    if live.bout.report or not live.over:
        return
    try:
        async with game.scope(live.bout.server_id, write=True) as scope:
            await conclude(scope, live.bout, None if live.broken else live.battle, SETTLERS[live.bout.kind])
    except Unavailable as error:
        log.warning("Battle %s is waiting to be recorded: %s", live.bout.id, error)
    except Exception:
        log.exception("Battle %s could not be settled and is void", live.bout.id)
        live.broken = True


async def tick(game: Game) -> None:
    running = [live for live in game.live.values() if not live.bout.report]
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


async def retire(game: Game, live: Live) -> bool:
    """Forget a battle whose last frame has been shown, or never can be. False if it must be asked again."""
    game.live.pop(live.bout.id, None)
    try:
        async with game.database.write() as tx:
            await tx.delete(checkpoints, checkpoints.c.battle_id == live.bout.id)
    except Unavailable as error:
        log.warning("Battle %s is waiting to be put away: %s", live.bout.id, error)
        return False
    return True


async def resume(game: Game, ours: Callable[[int], bool] = lambda server_id: True) -> list[Live]:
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


async def _revive(tx: Transaction, row: Record) -> Live:
    bout = await read_bout(tx, row)
    battle = Battle.replay(bout.setup, records.unpack_commands(row.commands), row.clock, keep=RECENT_EVENTS)
    return Live(bout, battle, Post(row.channel_id, row.message_id, row.token, row.token_at, row.language))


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


def _checkpoint(live: Live) -> dict[str, object]:
    post = live.post
    return {
        "id": live.bout.id,
        "clock": live.battle.now,
        "commands": records.pack_commands(live.battle.commands),
        "channel_id": post.channel_id,
        "message_id": post.message_id,
        "token": post.token,
        "token_at": post.token_at,
    }


def _let_computer_press(live: Live) -> None:
    policy, battle = live.bout.context.get("pilot"), live.battle
    if policy and not live.over and battle.now - live.looked_at >= FRAME_MS:
        live.looked_at = battle.now
        with contained(live):
            for action in presses(battle, 1, policy, dice_from(battle.setup.seed, battle.now)):
                battle.submit(1, action)
