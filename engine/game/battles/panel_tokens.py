"""The interaction tokens through which members will be sent their panels, kept across a restart.

Each is a row of `facts`, under a key that begins with its time, so that one statement drops the dead ones.
"""

import json
from typing import NamedTuple

from sqlalchemy import select

from engine.formats import Format
from engine.game.core.context import Game
from engine.game.core.live_battles import MessageRef
from engine.storage.tables import facts
from engine.storage.transaction import Transaction

TOKEN = Format("panel token")
_OURS = facts.c.key.like("panel:%")


class _Kept(NamedTuple):
    value: str


async def keep(game: Game, owner: str, ref: MessageRef, life_ms: int) -> None:
    async with game.database.write() as tx:
        await _drop_before(tx, game.clock.now() - life_ms)
        value = json.dumps(TOKEN.stamp({"owner": owner, "ref": vars(ref)}))
        await tx.put(facts, key=f"{_key(ref.token_at)}:{owner}", value=value)


async def recall(game: Game, life_ms: int) -> list[tuple[str, MessageRef]]:
    """Each with its owner, oldest first."""
    async with game.database.write() as tx:
        await _drop_before(tx, game.clock.now() - life_ms)
        rows = await tx.all(_Kept, select(facts.c.value).where(_OURS).order_by(facts.c.key))
    kept = [TOKEN.upgrade(json.loads(row.value)) for row in rows]
    return [(each["owner"], MessageRef(**each["ref"])) for each in kept]


async def _drop_before(tx: Transaction, moment: int) -> None:
    await tx.delete(facts, _OURS, facts.c.key < _key(moment))


def _key(moment: int) -> str:
    return f"panel:{moment:015d}"
