"""What letting creatures go pays: the same one at a time as in a tidy, and only so much a day."""

from typing import NamedTuple

from sqlalchemy import func, select

from engine.game.core.carryovers import carried
from engine.game.core.context import DAY_MS, Game, PlayerScope, Who
from engine.game.creatures import editing
from engine.game.creatures.ownership import Creature
from engine.game.economy import wallet
from engine.storage.tables.players import ledger

REASON = "release"


class Pay(NamedTuple):
    coins: int
    daily_limit: int | None
    """Only if it has cut `coins`."""


def key_of(day: int) -> str:
    return f"released:{day}"


async def paid_today(scope: PlayerScope) -> int:
    midnight = scope.day * DAY_MS
    today = select(func.sum(ledger.c.amount)).where(ledger.c.at.between(midnight, midnight + DAY_MS - 1))
    paid = int(await scope.tx.value(today.filter_by(player_id=scope.player.id, reason=REASON)) or 0)
    return paid + await carried(scope, key_of(scope.day))


async def quote(scope: PlayerScope, count: int) -> Pay:
    rewards, paid = scope.rules.rewards, await paid_today(scope)
    worth, left = count * rewards.release_coins, max(0, rewards.release_coins_a_day - paid)
    return Pay(worth, None) if worth <= left else Pay(left, rewards.release_coins_a_day)


async def pay(scope: PlayerScope, count: int, key: str) -> Pay:
    due = await quote(scope, count)
    if due.coins:
        await wallet.move_coins(scope, due.coins, REASON, key)
    return due


async def check_release(game: Game, who: Who, query: str) -> tuple[Creature, Pay]:
    async with game.player_scope(who) as scope:
        return await editing.releasable(scope, query), await quote(scope, 1)


async def release(game: Game, who: Who, number: int) -> tuple[Creature, Pay]:
    async with game.player_scope(who, write=True) as scope:
        return await editing.let_go(scope, number), await pay(scope, 1, f"release:{number}")
