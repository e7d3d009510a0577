"""Forgetting a member of one server."""

from typing import NamedTuple

from sqlalchemy import exists, or_, select

from engine.game.core import offers
from engine.game.core.context import Game, Scope, Who
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal
from engine.game.duels import queue
from engine.game.old_replays import stars
from engine.game.players.limits import carry_limits
from engine.game.raids import lobbies
from engine.game.rankings.score_counts import withdraw
from engine.game.seasons import champion_role
from engine.game.tournaments import entering, friendlies
from engine.storage.tables.battles import battles, seats
from engine.storage.tables.creatures import creatures
from engine.storage.tables.players import players
from engine.storage.tables.reports import reports
from engine.storage.tables.rules import format_revisions, revisions
from engine.storage.tables.servers import BAN_REASON, audit, bans
from engine.storage.tables.trades import trades

NO_PLAYER = 0
MENTIONS = (
    (revisions, "author"),
    (format_revisions, "author"),
    (audit, "actor"),
    (audit, "target"),
    (reports, "reporter"),
    (reports, "subject"),
)


class Account(NamedTuple):
    player_id: int
    """NO_PLAYER for someone who never played, but is named in the admins' records."""
    creatures: int = 0
    coins: int = 0


async def preview(game: Game, who: Who) -> Account:
    async with game.scope(who.server_id) as scope:
        return await _deletable(scope, who.user_id)


async def delete(game: Game, who: Who, player_id: int) -> None:
    """Only the account that was previewed: player ids are never used twice. A ban stays."""
    async with game.scope(who.server_id, write=True) as scope:
        tx = scope.tx
        if (await _deletable(scope, who.user_id)).player_id != player_id:
            raise Refusal("stale")
        theirs = select(seats.c.battle_id).where(seats.c.player_id == player_id)
        listed = ~seats.c.ghost | seats.c.result.is_not(None)
        remembered = exists().where(seats.c.battle_id == battles.c.id, seats.c.player_id != player_id, listed)
        await tx.delete(battles, battles.c.id.in_(theirs), ~remembered)
        await stars.release(scope, player_id)
        await withdraw(tx, [player_id])
        if player := await scope.find_player(who.user_id):
            await offers.close_all_of(scope, player_id)
            await entering.remove_everywhere(scope, player_id, "gone")
            await lobbies.remove(scope, player_id)
            await queue.withdraw(scope, "removed", player_id=player_id)
            await champion_role.member_changed(scope, who.user_id)
            await carry_limits(scope.for_player(player))
            await friendlies.forget_host(scope.for_player(player))
        await tx.delete(players, players.c.id == player_id)
        await tx.delete(trades, trades.c.first_id.is_(None), trades.c.second_id.is_(None))
        await _forget_words(scope, who.user_id)
        for table, role in MENTIONS:
            named = (table.c.server_id == who.server_id, table.c[f"{role}_id"] == who.user_id)
            await tx.update(table, *named, **{f"{role}_id": None, f"{role}_name": ""})
        tx.on_commit.append(lambda: _unname_ghosts(game, player_id))


async def _forget_words(scope: Scope, user_id: int) -> None:
    """The reports that they wrote, and the reasons for which they were banned."""
    tx, server_id = scope.tx, scope.server.id
    await tx.delete(reports, reports.c.server_id == server_id, reports.c.reporter_id == user_id)
    await tx.delete(audit, audit.c.server_id == server_id, audit.c.target_id == user_id, audit.c.action == BAN_REASON)
    await tx.update(bans, bans.c.server_id == server_id, bans.c.user_id == user_id, reason="")


async def _deletable(scope: Scope, user_id: int) -> Account:
    player = await scope.find_player(user_id)
    if not player:
        mentions = (exists().where(t.c.server_id == scope.server.id, t.c[f"{r}_id"] == user_id) for t, r in MENTIONS)
        if not await scope.tx.value(select(or_(*mentions))):
            raise Refusal("no_account")
        return Account(NO_PLAYER)
    await scope.for_player(player).require_not_fighting()
    for live in scope.game.live.values():  # settled, but its result is not yet shown
        if any(each.player_id == player.id and each.user_id for each in live.record.participants):
            raise Refusal("result_on_its_way")
    return Account(player.id, await scope.tx.count(creatures, creatures.c.player_id == player.id), player.coins)


def _unname_ghosts(game: Game, player_id: int) -> None:
    """Someone else's battle against their team plays on, as it would after a restart."""
    for live in game.live.values():
        record = live.record
        record.participants = tuple(
            Participant() if each.player_id == player_id else each for each in record.participants
        )
