"""What admins see of one member, banned or not."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.admin.bans import PastBan, ban_of, past_bans
from engine.game.admin.records import deals, patterns
from engine.game.admin.records.parties import Party, scope_of
from engine.game.core import corrections
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.paging import Page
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
    past_bans: Sequence[PastBan]
    coins: int | None = None
    """None for a member with no account."""
    charges: Sequence[Charge] = ()
    murder_override: int | None = None
    """None for a member who is not on a mercy climb."""
    joined_at: int = 0
    dealings: Page[deals.Deal] = Page((), 1, 0)
    hints: Sequence[patterns.Pattern] = ()
    corrected: bool = False


async def read(game: Game, member: Who, page: int = 1) -> MemberRecord:
    """A member given with no name gets their account's."""
    async with game.scope(member.server_id) as scope:
        banned, past = await ban_of(scope, member.user_id), await past_bans(scope, member.user_id)
        if not (player := await scope.find_player(member.user_id)):
            return MemberRecord(member, banned, past)
        own, who = scope.for_player(player), Who(member.server_id, member.user_id, member.name or player.name)
        run = await current_run(own, "tower")
        override = run.murder_override if run and run.state.wanderer else None
        return MemberRecord(
            who,
            banned,
            past,
            player.coins,
            await charges(own),
            override,
            player.joined_at,
            await deals.page_of(scope, player.id, page),
            await patterns.find(scope, Party.of(own)) if page == 1 else (),
            bool(await corrections.latest_of(scope, [player.id])),
        )


async def stored_name(game: Game, member: Who) -> str:
    async with game.scope(member.server_id) as scope:
        player = await scope.find_player(member.user_id)
        return player.name if player else ""


async def corrections_to(game: Game, member: Who, page: int) -> Page[corrections.CorrectionRow]:
    async with game.scope(member.server_id) as scope:
        return await corrections.page_of(await scope_of(scope, member), page)


async def charges(scope: PlayerScope) -> list[Charge]:
    """The latest purchases that have not been refunded."""
    mine = select(ledger).filter_by(player_id=scope.player.id).order_by(ledger.c.id.desc())
    refunded = {row.key for row in await scope.tx.all(LedgerRow, mine.filter_by(reason="refund"))}
    rows = await scope.tx.all(LedgerRow, mine.where(ledger.c.reason.in_(REFUNDABLE), ledger.c.amount < 0).limit(25))
    return [Charge(row.id, -row.amount, row.at) for row in rows if f"refund:{row.id}" not in refunded]
