"""What admins see of one member, banned or not."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.admin.bans import ban_of
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.tower.runs import current_run
from engine.storage.tables.players import LedgerRow, ledger
from engine.storage.tables.servers import Ban

REFUNDABLE = ("shop",)


class Charge(NamedTuple):
    id: int
    coins: int
    at: int


class MemberRecord(NamedTuple):
    who: Who
    banned: Ban | None
    coins: int | None = None
    """None for a member with no account."""
    charges: Sequence[Charge] = ()
    murder_override: int | None = None
    """None for a member who is not on a mercy climb."""


async def read(game: Game, member: Who) -> MemberRecord:
    """A member given with no name gets their account's."""
    async with game.scope(member.server_id) as scope:
        banned = await ban_of(scope, member.user_id)
        if not (player := await scope.find_player(member.user_id)):
            return MemberRecord(member, banned)
        own, who = scope.for_player(player), Who(member.server_id, member.user_id, member.name or player.name)
        run = await current_run(own, "tower")
        override = run.murder_override if run and run.state.wanderer else None
        return MemberRecord(who, banned, player.coins, await charges(own), override)


async def charges(scope: PlayerScope) -> list[Charge]:
    """The latest purchases that have not been refunded."""
    mine = select(ledger).filter_by(player_id=scope.player.id).order_by(ledger.c.id.desc())
    refunded = {row.key for row in await scope.tx.all(LedgerRow, mine.filter_by(reason="refund"))}
    rows = await scope.tx.all(LedgerRow, mine.where(ledger.c.reason.in_(REFUNDABLE), ledger.c.amount < 0).limit(25))
    return [Charge(row.id, -row.amount, row.at) for row in rows if f"refund:{row.id}" not in refunded]
