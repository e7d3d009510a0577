"""How much of the game a member has seen, going by their battles."""

from sqlalchemy import Subquery, func, select

from engine.game.core.context import PlayerScope
from engine.game.core.duel_formats import find_format
from engine.storage.tables.battles import seats

REMEMBERED = 1000
"""Battles. It bounds the search for a ruleset that a veteran has never tried."""


async def battles_played(scope: PlayerScope, most: int) -> int:
    return int(await scope.tx.value(select(func.count()).select_from(_latest(scope, most))))


async def familiar_rulesets(scope: PlayerScope) -> set[str]:
    """Those that the server plays by default, and those that the member has tried."""
    played = select(_latest(scope, REMEMBERED).c.ruleset).distinct()
    return {scope.rules.ruleset, (await find_format(scope, None)).rules.ruleset, *await scope.tx.column(played)}


def _latest(scope: PlayerScope, most: int) -> Subquery:
    steered = select(seats.c.ruleset).where(seats.c.player_id == scope.player.id, ~seats.c.ghost)
    return steered.order_by(seats.c.battle_id.desc()).limit(most).subquery()
