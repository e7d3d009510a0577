"""What the first clear of a floor or a room pays."""

from sqlalchemy import select

from engine.combat.stats import MAX_LEVEL
from engine.game.core.carryovers import carried
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Note, note
from engine.game.creatures import growth
from engine.game.creatures.ownership import lineup
from engine.game.economy import wallet
from engine.game.tower.floors import BOSS_EVERY, floor_level
from engine.game.tower.state import State
from engine.game.tower.styles import style_of
from engine.storage.tables.players import claims

_UNPAID = "unpaid:"
"""Before the key of a floor whose reward waits for the team to grow."""


def floors_key(season: int, ruleset: str) -> str:
    return f"floor:{season}:{ruleset}"


def reward_key(state: State, floor: int) -> str:
    """A floor pays once a season under each ruleset; a delve's room, once a day."""
    series = floors_key(state.period, state.ruleset) if state.kind == "tower" else f"room:{state.period}"
    return f"{series}:{floor}"


async def pay_for_win(scope: PlayerScope, state: State) -> list[Note]:
    key = reward_key(state, state.floor)
    if not await scope.claim(key):
        return await pay_waiting(scope, state)
    if state.kind == "delve":
        coins = scope.rules.rewards.delve_coins
        await wallet.move_coins(scope, coins, "delve", key)
        return await _reward(scope, coins, [await _top_level(scope)])
    if state.floor <= await carried(scope, floors_key(state.period, state.ruleset)):
        return [note("run.paid_before")]
    if style_of(state).team_fights:
        return await _pay_floors(scope, state, [state.floor])
    await scope.claim(_UNPAID + key)
    notes = await pay_waiting(scope, state)
    waits = state.floor in await _unpaid(scope, state)
    return [*notes, note("run.pay_waits", level=min(state.floor, MAX_LEVEL))] if waits else notes


async def pay_waiting(scope: PlayerScope, state: State) -> list[Note]:
    """Pay rises with the floor because a team must grow to get there. Where it need not, floor N waits for level N."""
    if state.kind != "tower" or style_of(state).team_fights:
        return []
    level = await _top_level(scope)
    if not (due := [each for each in await _unpaid(scope, state) if min(each, MAX_LEVEL) <= level]):
        return []
    keys = [_UNPAID + reward_key(state, each) for each in due]
    await scope.tx.delete(claims, claims.c.player_id == scope.player.id, claims.c.key.in_(keys))
    return [*await _pay_floors(scope, state, due), *await pay_waiting(scope, state)]  # their XP may add a level


async def _unpaid(scope: PlayerScope, state: State) -> list[int]:
    prefix = f"{_UNPAID}{floors_key(state.period, state.ruleset)}:"
    mine = select(claims.c.key).where(claims.c.player_id == scope.player.id, claims.c.key.startswith(prefix))
    return sorted(int(key.removeprefix(prefix)) for key in await scope.tx.column(mine))


async def _pay_floors(scope: PlayerScope, state: State, floors: list[int]) -> list[Note]:
    total = 0
    for floor in floors:
        coins = scope.rules.rewards.floor_coins * (10 + floor) // 10 * (1 + (floor % BOSS_EVERY == 0))
        await wallet.move_coins(scope, coins, "floor", reward_key(state, floor))
        total += coins
    return await _reward(scope, total, [floor_level(floor) for floor in floors])


async def _reward(scope: PlayerScope, coins: int, foe_levels: list[int]) -> list[Note]:
    trained = await growth.train(scope, [each.id for each in await lineup(scope)], growth.xp_for(foe_levels))
    return [note("growth.coins", coins=coins), *trained]


async def _top_level(scope: PlayerScope) -> int:
    return max(each.level for each in await lineup(scope))
