"""Coins for turning up, once a UTC day."""

from typing import NamedTuple

from engine.game.game import DAY_MS, Game, Who
from engine.game.notes import Refusal
from engine.game.wallet import move_coins

BONUS_PERCENT = 10
MAX_BONUS_PERCENT = 50


class Gift(NamedTuple):
    coins: int
    bonus_percent: int
    streak: int
    balance: int
    next_at: int


async def claim(game: Game, who: Who) -> Gift:
    async with game.turn(who, write=True) as turn:
        next_at = (turn.day + 1) * DAY_MS
        streak = turn.player.streak + 1 if turn.player.last_daily == turn.day - 1 else 1
        bonus = min(MAX_BONUS_PERCENT, BONUS_PERCENT * (streak - 1))
        coins = turn.rules.rewards.daily_coins * (100 + bonus) // 100
        if not await move_coins(turn, coins, "daily", f"daily:{turn.day}"):
            raise Refusal("daily_claimed", when=next_at)
        await turn.change(streak=streak, last_daily=turn.day)
        return Gift(coins, bonus, streak, turn.player.coins, next_at)
