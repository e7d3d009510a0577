"""The members whom a record names, banned or departed or not."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.context import PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.storage.tables.players import players


class Party(NamedTuple):
    """Where one may be None, that is a deleted account."""

    id: int
    user_id: int
    name: str

    @classmethod
    def of(cls, scope: PlayerScope) -> "Party":
        return cls(scope.player.id, scope.player.user_id, scope.player.name)

    def who(self, scope: Scope) -> Who:
        return Who(scope.server.id, self.user_id, self.name)


async def parties(scope: Scope, player_ids: Iterable[int | None]) -> dict[int | None, Party]:
    named = select(*players.c[Party._fields]).where(players.c.id.in_({*filter(None, player_ids)}))
    return {each.id: each for each in await scope.tx.all(Party, named)}


async def scope_of(scope: Scope, member: Who) -> PlayerScope:
    player = await scope.find_player(member.user_id)
    if not player:
        raise Refusal("rival_not_started", name=member.name)
    return scope.for_player(player)
