"""Coins and items. Coins move only through here, so a balance always equals its ledger."""

from sqlalchemy import select

from engine.game.game import Turn
from engine.game.notes import Refusal
from engine.storage.tables import items, ledger, players


async def move_coins(turn: Turn, amount: int, reason: str, key: str) -> bool:
    """Pay in, or with a negative amount charge. False, with nothing moved, if `key` has been used before."""
    if not await turn.tx.insert_new(
        ledger, player_id=turn.player.id, key=key, amount=amount, reason=reason, at=turn.now
    ):
        return False
    affordable = players.update().where(players.c.id == turn.player.id, players.c.coins + amount >= 0)
    player = await turn.tx.first(affordable.values(coins=players.c.coins + amount).returning(players))
    if not player:
        raise Refusal("too_few_coins", name=turn.player.name, coins=turn.player.coins, needed=-amount)
    turn.player = player
    return True


async def bag(turn: Turn) -> dict[str, int]:
    rows = await turn.tx.all(select(items).where(items.c.player_id == turn.player.id, items.c.amount > 0))
    return {row.item: row.amount for row in rows}


async def move_item(turn: Turn, item: str, amount: int) -> None:
    """Add, or with a negative amount use up."""
    await turn.tx.insert_new(items, player_id=turn.player.id, item=item, amount=0)
    here = (items.c.player_id == turn.player.id, items.c.item == item, items.c.amount + amount >= 0)
    if not await turn.tx.update(items, *here, amount=items.c.amount + amount):
        raise Refusal("no_item", item=item)
