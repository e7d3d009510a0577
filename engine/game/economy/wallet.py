"""Coins and items. Coins move only through here, so a balance always equals its ledger."""

from sqlalchemy import select

from engine.game.core import activity
from engine.game.core.carryovers import carried
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Refusal
from engine.storage.tables.players import ItemRow, PlayerRow, items, ledger, players

CARRIED_REWARDS = ("daily", "quest", "raid")


async def move_coins(scope: PlayerScope, amount: int, reason: str, key: str) -> bool:
    """Pay in, or with a negative amount charge. False, with nothing moved, if `key` has been used before.

    A reward's key stays used for a member who deletes their account and begins again.
    """
    if reason in CARRIED_REWARDS and await carried(scope, key):
        return False
    if not await scope.tx.insert_new(
        ledger, player_id=scope.player.id, key=key, amount=amount, reason=reason, at=scope.now
    ):
        return False
    affordable = players.update().where(players.c.id == scope.player.id, players.c.coins + amount >= 0)
    player = await scope.tx.first(PlayerRow, affordable.values(coins=players.c.coins + amount).returning(players))
    if not player:
        if reason == "trade":  # either trader may be the one who reads it
            raise Refusal("trader_short", name=scope.player.name, coins=scope.player.coins, needed=-amount)
        raise Refusal("too_few_coins", coins=scope.player.coins, needed=-amount)
    scope.player = player
    await activity.count_coins(scope, amount, reason)
    return True


async def bag(scope: PlayerScope) -> dict[str, int]:
    rows = await scope.tx.all(ItemRow, select(items).where(items.c.player_id == scope.player.id, items.c.amount > 0))
    return {row.item: row.amount for row in rows}


async def move_item(scope: PlayerScope, item: str, amount: int) -> None:
    """Add, or with a negative amount use up."""
    await scope.tx.insert_new(items, player_id=scope.player.id, item=item, amount=0)
    here = (items.c.player_id == scope.player.id, items.c.item == item, items.c.amount + amount >= 0)
    if not await scope.tx.update(items, *here, amount=items.c.amount + amount):
        raise Refusal("no_item", item=item)
