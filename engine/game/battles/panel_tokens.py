"""The interaction tokens through which members will be sent their panels, kept across a restart.

Each is a row of `facts`, under a key that begins with its time, so that one statement drops the dead ones.
"""

import json
from typing import NamedTuple

from sqlalchemy import bindparam, select

from engine.game.core.context import Game
from engine.game.core.live_battles import MessageRef
from engine.storage.tables.servers import facts
from engine.storage.transaction import Transaction
from engine.versioning import Versions

TOKEN = Versions("panel token")
_OURS = facts.c.key.like("panel:%")
_DROP = facts.delete().where(facts.c.key > "panel:", facts.c.key < bindparam("before"))


class _Kept(NamedTuple):
    value: str


async def keep(tx: Transaction, tokens: list[tuple[str, MessageRef]], life_ms: int) -> None:
    """Each with its owner."""
    await _drop_before(tx, min(ref.token_at for _, ref in tokens) - life_ms)
    for owner, ref in tokens:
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
    await tx.run(_DROP, [{"before": _key(moment)}])


def _key(moment: int) -> str:
    return f"panel:{moment:015d}"
