"""Live battles: presses, the tick that saves them all, and their ending."""

import logging
from collections.abc import Iterable

from sqlalchemy import bindparam

from engine.combat import records
from engine.combat.dice import dice_from
from engine.combat.kernel import BELL, CATCH
from engine.combat.simulation import FRAME_MS, presses
from engine.errors import Unavailable
from engine.game.battles.advance import Contained, catch_up
from engine.game.battles.store import conclude
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle
from engine.game.core.messages import Refusal
from engine.storage.tables.battles import checkpoints, engagements
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

TICK_SECONDS = 1
_SAVE = checkpoints.update().where(checkpoints.c.battle_id == bindparam("id"))


def press(game: Game, live: LiveBattle, user_id: int, seat: int, action: str) -> bool:
    """Touches no database: the next tick saves it. False for a press that changes nothing."""
    if live.record.seat_of(user_id) != seat:
        raise Refusal("not_your_seat")
    catch_up(game, live)
    if not live.over and action not in (CATCH, BELL):
        with Contained(live):
            taken = live.battle.submit(seat, action)
            live.record.kind.referee(live)
            return taken
    return False


async def free_leaver(game: Game, live: LiveBattle, seat: int) -> None:
    """For one who gave up while others fight on. It is saved with their forfeit, so no restart seats them again."""
    if not live.over and seat in live.battle.left:
        theirs = engagements.c.player_id == live.record.participants[seat].player_id
        async with game.database.write() as tx:
            await tx.run(_SAVE, [_checkpoint(live)])
            await tx.delete(engagements, engagements.c.battle_id == live.record.id, theirs)


async def settle(game: Game, live: LiveBattle) -> None:
    """Store a finished battle's result. If the database is unavailable, the next tick tries again."""
    if live.record.report or not live.over:
        return
    try:
        async with game.scope(live.record.server_id, write=True) as scope:
            await conclude(scope, live.record, None if live.broken else live.battle)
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
        for live in (each for each in running if each.over):
            await settle(game, live)
            if game.clock.steady() - began > 1000 * TICK_SECONDS:
                break  # the next save comes first, however many battles end at once


async def beat(game: Game) -> float:
    """One tick. Returns the seconds until the next."""
    due = game.clock.steady() + 1000 * TICK_SECONDS
    await tick(game)
    return max(50, due - game.clock.steady()) / 1000


async def save_progress(game: Game) -> bool:
    """One commit for every live battle. False if the database is unavailable."""
    if not game.live:
        return True
    try:
        async with game.database.write() as tx:
            await save(game, tx, game.live)
    except Unavailable as error:
        log.warning("Live battles could not be saved: %s", error)
        return False
    return True


async def save(game: Game, tx: Transaction, battle_ids: Iterable[int]) -> None:
    """Passes over a battle that is no longer this process's."""
    rows = []
    for live in map(game.live.get, battle_ids):
        if live and not live.broken:
            with Contained(live):
                rows.append(_checkpoint(live))
    if rows:
        await tx.run(_SAVE, rows)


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


def _checkpoint(live: LiveBattle) -> dict[str, object]:
    battle, panels = live.running, {str(seat): vars(each) for seat, each in live.panels.items()}
    return {
        "id": live.record.id,
        "clock": battle.now if battle else 0,
        "commands": records.pack_commands(battle.commands.rows() if battle else ()),
        **vars(live.message_ref),
        "panels": {"waited": live.waited, "late_by": live.late_by, "covered_by": live.covered_by, **panels},
    }


def _let_computer_press(live: LiveBattle) -> None:
    if live.over or (battle := live.battle).now - live.looked_at < FRAME_MS:
        return
    live.looked_at = battle.now
    with Contained(live):
        for seat in range(len(battle.setup.seats)):
            if policy := live.record.kind.policy_of(seat):
                for action in presses(battle, seat, policy, dice_from(battle.setup.seed, battle.now, seat)):
                    battle.submit(seat, action)
