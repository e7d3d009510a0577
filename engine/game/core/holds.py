"""What keeps a player from starting something: the one place that decides who is busy."""

from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, exists, or_, select

from engine.game.core.messages import Refusal
from engine.game.core.refusals import BetweenGames, Busy, Drafting
from engine.storage.tables.battles import battles, engagements
from engine.storage.tables.duels import drafters, drafts
from engine.storage.tables.tournaments import matches
from engine.storage.transaction import Transaction

_PLAYER, _STATE = bindparam("player", type_=BigInteger), matches.c.state

BATTLE_ID = select(engagements.c.battle_id).filter_by(player_id=_PLAYER)
_DRAFT_ID = select(drafters.c.draft_id).filter_by(player_id=_PLAYER)
# Of two such matches only one holds them, or each would fight its next game without them. A series comes first, because
# they began it in person.
_MATCH_ID = (
    select(matches.c.id)
    .where(
        or_(matches.c.first_id == _PLAYER, matches.c.second_id == _PLAYER),
        ~matches.c.done,
        _STATE["begun"].as_integer() > 0,
        _STATE["attended"].as_boolean(),
        ~exists().where(battles.c.id == _STATE["battle_id"].as_integer(), battles.c.ended_at.is_(None)),
        ~exists().where(drafts.c.id == _STATE["draft_id"].as_integer()),
    )
    .order_by(matches.c.tournament_id.is_not(None), matches.c.id)
    .limit(1)
)
_HOLDS = select(
    BATTLE_ID.scalar_subquery().label("battle_id"),
    _DRAFT_ID.scalar_subquery().label("draft_id"),
    _MATCH_ID.scalar_subquery().label("match_id"),
)


class Holds(NamedTuple):
    battle_id: int | None
    draft_id: int | None
    match_id: int | None
    """The match that they are between two games of."""

    @property
    def fighting(self) -> Refusal | None:
        return Busy(self.battle_id) if self.battle_id else Drafting(self.draft_id) if self.draft_id else None

    def refusal(self, for_match: int) -> Refusal | None:
        """A match does not keep them from its own next game."""
        return self.fighting or (BetweenGames(self.match_id) if self.match_id and self.match_id != for_match else None)


async def holds_on(tx: Transaction, player_id: int) -> Holds:
    (found,) = await tx.all(Holds, _HOLDS, player=player_id)
    return found
