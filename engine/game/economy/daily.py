"""Coins for turning up, once a UTC day."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core import outages
from engine.game.core.context import DAY_MS, Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.economy.wallet import move_coins
from engine.storage.tables.players import ledger

BONUS_PERCENT = 10
MAX_BONUS_PERCENT = 50
DAYS_OF_GRACE = 1


class Gift(NamedTuple):
    coins: int
    bonus_percent: int
    streak: int
    balance: int
    next_at: int


async def claim(game: Game, who: Who) -> Gift:
    async with game.player_scope(who, write=True) as scope:
        next_at = (scope.day + 1) * DAY_MS
        streak = await _streak(scope)
        bonus = min(MAX_BONUS_PERCENT, BONUS_PERCENT * (streak - 1))
        coins = scope.rules.rewards.daily_coins * (100 + bonus) // 100
        if not await move_coins(scope, coins, "daily", f"daily:{scope.day}"):
            raise Refusal("daily_claimed", when=next_at)
        await scope.change(streak=streak, last_daily=scope.day)
        return Gift(coins, bonus, streak, scope.player.coins, next_at)


async def _streak(scope: PlayerScope) -> int:
    """Today and the claimed days before it, back to two missed in a row. A day missed in an outage is passed over.

    After a gap the ledger decides, as a wrong clock may have made it.
    """
    if scope.player.last_daily == scope.day - 1:
        return scope.player.streak + 1
    paid = set(await scope.tx.column(select(ledger.c.key).filter_by(player_id=scope.player.id, reason="daily")))
    spoilt, streak, day = await outages.days_spoilt(scope), 1, scope.day - 1
    missed = 0
    while missed <= DAYS_OF_GRACE:
        claimed = f"daily:{day}" in paid
        if claimed and day == scope.player.last_daily:
            return streak + scope.player.streak
        missed = 0 if claimed else missed + (day not in spoilt)
        streak, day = streak + claimed, day - 1
    return streak
