"""Coins for turning up, once a UTC day."""

from typing import NamedTuple

from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.messages import Refusal
from engine.game.economy.wallet import move_coins

BONUS_PERCENT = 10
MAX_BONUS_PERCENT = 50


class Gift(NamedTuple):
    coins: int
    bonus_percent: int
    streak: int
    balance: int
    next_at: int


async def claim(game: Game, who: Who) -> Gift:
    async with game.player_scope(who, write=True) as scope:
        next_at = (scope.day + 1) * DAY_MS
        streak = scope.player.streak + 1 if scope.player.last_daily == scope.day - 1 else 1
        bonus = min(MAX_BONUS_PERCENT, BONUS_PERCENT * (streak - 1))
        coins = scope.rules.rewards.daily_coins * (100 + bonus) // 100
        if not await move_coins(scope, coins, "daily", f"daily:{scope.day}"):
            raise Refusal("daily_claimed", when=next_at)
        await scope.change(streak=streak, last_daily=scope.day)
        return Gift(coins, bonus, streak, scope.player.coins, next_at)
