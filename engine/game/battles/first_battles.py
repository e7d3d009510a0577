"""Who is new to a ruleset, and so is offered its guided fight."""

from sqlalchemy import bindparam, select

from engine.combat.registry import RULESETS
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleRecord
from engine.storage.tables.battles import battles, seats

WILD, LESSON = "wild", "lesson"
OFFERED_FOR = 3
"""Battles under a ruleset. After more, only help offers its guided fight."""
_KINDS = (
    select(seats.c.kind)
    .where(seats.c.player_id == bindparam("player"), ~seats.c.ghost, seats.c.ruleset == bindparam("ruleset"))
    .limit(OFFERED_FOR + 1)
)
_EARLIER = (
    select(battles.c.id)
    .join_from(seats, battles)
    .where(seats.c.player_id == bindparam("player"), ~seats.c.ghost, seats.c.ruleset == bindparam("ruleset"))
    .where(battles.c.ended_at.is_not(None), seats.c.kind != bindparam("but"))
    .limit(1)
)


async def is_new_to(scope: Scope, player_id: int, ruleset: str, *, in_the_wild: bool = False) -> bool:
    """A wild encounter can be over in one throw, so it counts only towards the next encounter."""
    but = "" if in_the_wild else WILD
    return bool(RULESETS[ruleset].lesson) and not await scope.tx.column(
        _EARLIER, player=player_id, ruleset=ruleset, but=but
    )


async def lacks_lesson(scope: Scope, player_id: int, ruleset: str) -> bool:
    """Whether they have fought only a little under it, and never its guided fight."""
    kinds = await scope.tx.column(_KINDS, player=player_id, ruleset=ruleset)
    return bool(RULESETS[ruleset].lesson) and len(kinds) <= OFFERED_FOR and LESSON not in kinds


async def is_first(scope: Scope, record: BattleRecord) -> bool:
    if not record.is_solo:
        return False
    player_id = record.participants[record.steered[0]].player_id or 0
    return await is_new_to(scope, player_id, record.setup.ruleset, in_the_wild=record.kind.id == WILD)
