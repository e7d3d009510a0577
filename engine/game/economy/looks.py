"""The title and the card frame that a member wears."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import Scope
from engine.storage.tables.goals import CosmeticRow, cosmetics
from engine.storage.tables.players import players


class Look(NamedTuple):
    """Empty for nothing."""

    title: str = ""
    frame: str = ""


async def look_of(scope: Scope, user_id: int) -> Look:
    theirs = select(cosmetics).join(players).filter_by(server_id=scope.server.id, user_id=user_id)
    return Look(**{row.kind: row.name for row in await scope.tx.all(CosmeticRow, theirs.where(cosmetics.c.worn))})
