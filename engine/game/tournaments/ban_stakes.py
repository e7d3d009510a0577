"""Which tournaments a ban costs a member. A league that is played in any order waits for one that ends in time."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import Game, Scope, Who
from engine.game.tournaments import store
from engine.storage.tables.players import players
from engine.storage.tables.servers import bans
from engine.storage.tables.tournaments import entrants, tournaments


class Stake(NamedTuple):
    tournament_id: int
    name: str
    deadline: int
    """0 unless it is a league under way that can wait."""
    lost: bool
    """To a ban, already."""

    def outlasts(self, ban_ends: int | None) -> bool:
        return not self.lost and ban_ends is not None and ban_ends < self.deadline


async def read(game: Game, member: Who) -> list[Stake]:
    async with game.scope(member.server_id) as scope:
        return await _stakes(scope, member.user_id)


async def spared(scope: Scope, user_id: int) -> list[int]:
    """The tournaments in which a banned member stays."""
    until = await scope.tx.value(select(bans.c.until).filter_by(server_id=scope.server.id, user_id=user_id))
    return [each.tournament_id for each in await _stakes(scope, user_id) if each.outlasts(until)]


async def _stakes(scope: Scope, user_id: int) -> list[Stake]:
    member = players.c.server_id == scope.server.id, players.c.user_id == user_id
    theirs = select(entrants.c.tournament_id).join(players).where(*member, entrants.c.out.in_(("", "banned")))
    found = []
    for each in await store.newest(scope, store.UNFINISHED, tournaments.c.id.in_(theirs)):
        bracket = await store.read(scope, each.id)
        deadline = max((match.state.deadline for match in bracket.matches if each.plan.any_order), default=0)
        own = bracket.entrant_of(user_id)
        found.append(Stake(each.id, each.name, deadline, bool(own and own.out)))
    return found
