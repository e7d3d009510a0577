"""A raid from its first member to its first moment. A member is in one lobby at most, and it locks nobody."""

from typing import NamedTuple

from sqlalchemy import select

from engine.analysis.raids import raid_policy, raid_setup
from engine.content.pack.model import Species
from engine.content.rules.model import MAX_TEAM, RaidRules
from engine.game.battles import store
from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.live_battles import LiveBattle, MessageRef, Participant
from engine.game.core.messages import Refusal
from engine.game.core.outages import Outage
from engine.game.core.weeks import week_of
from engine.game.creatures.ownership import creatures_by_id
from engine.game.raids import rewards
from engine.game.raids.kind import Raid
from engine.game.raids.party import Choice, Raider, boss_of, choices_of, evened, party_of
from engine.storage.tables.raids import RaidLobbyRow, raid_lobbies, raiders

LOBBY = "raid"
"""The kind of its notice."""
LEFT_BEHIND = "raid_left_behind"
MINUTE_MS = 60_000


class Lobby(NamedTuple):
    row: RaidLobbyRow
    boss: Species
    rules: RaidRules
    party: list[Raider]


class Place(NamedTuple):
    """A lobby as one of its members sees it."""

    lobby: Lobby
    own: Raider
    choices: list[Choice]
    rewarded: bool


async def start(game: Game, who: Who, channel_id: int, language: str) -> int:
    """The lobby's id. One that the member is in already, in this channel, is posted again."""
    async with game.player_scope(who, write=True) as scope:
        row = await lobby_of(scope, scope.player.id)
        if not (row and row.channel_id == channel_id and row.week == week_of(scope)):
            boss_of(scope, week := week_of(scope))
            expires_at = scope.now + MINUTE_MS * scope.rules.raid.lobby_minutes
            where = {"server_id": who.server_id, "channel_id": channel_id}
            row = await scope.tx.insert(
                RaidLobbyRow, raid_lobbies, **where, week=week, seed=game.new_seed(), expires_at=expires_at
            )
            await _enter(scope, row)
            await set_alarm(scope, scope.alarms.raid_lobby, row.id, expires_at)
        await notices.post(scope, LOBBY, row.id, channel_id, language=language, delay_ms=notices.REPLYING_MS)
        return row.id


async def look(game: Game, server_id: int, lobby_id: int) -> Lobby | None:
    async with game.scope(server_id) as scope:
        row = await _find(scope, lobby_id)
        return await _read(scope, row) if row else None


async def join(game: Game, who: Who, lobby_id: int) -> Place:
    """For one who is in it already, this only shows their place."""
    async with game.player_scope(who, write=True) as scope:
        row = await _require(scope, lobby_id)
        if await lobby_of(scope, scope.player.id) != row:
            if await scope.tx.count(raiders, raiders.c.lobby_id == row.id) >= MAX_TEAM:
                raise Refusal("raid_full", most=MAX_TEAM)
            await _enter(scope, row)
            await notices.touch(scope, LOBBY, row.id)
        return await _place(scope, row)


async def bring(game: Game, who: Who, lobby_id: int, creature_id: int) -> Place:
    async with game.player_scope(who, write=True) as scope:
        row = await _require_own(scope, lobby_id)
        if not evened(scope, await creatures_by_id(scope, [creature_id])):
            raise Refusal("raid_cannot_bring")
        await scope.tx.update(raiders, raiders.c.player_id == scope.player.id, creature_id=creature_id)
        await notices.touch(scope, LOBBY, row.id)
        return await _place(scope, row)


async def leave(game: Game, who: Who, lobby_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await _require_own(scope, lobby_id)
        await remove(scope, scope.player.id)


async def begin(game: Game, who: Who, lobby_id: int, message_ref: MessageRef) -> LiveBattle:
    """Any of its members may. It goes on without those who are busy, if enough are left."""
    async with game.player_scope(who, write=True) as scope:
        row = await _require_own(scope, lobby_id)
        await scope.require_free()
        lobby = await _read(scope, row)
        party = [each for each in lobby.party if await scope.for_player(each.player).is_free()]
        busy = [each.player for each in lobby.party if each not in party]
        if len(party) < (fewest := lobby.rules.fewest_members):
            names = ", ".join(each.name for each in busy)
            raise Refusal("raid_too_few_free" if busy else "raid_too_few", fewest=fewest, names=names)
        setup = raid_setup(game.pack, scope.rules, lobby.boss, row.seed, [each.fighter for each in party])
        computer = range(len(party), len(setup.seats))
        policies = [*(None for _ in party), *(raid_policy(setup, seat) for seat in computer)]
        kind = Raid(week=row.week, terms=rewards.Terms.of(lobby.rules, lobby.boss), policies=policies)
        await _close(scope, row, "begun")
        if busy:
            await notices.post_once(scope, LEFT_BEHIND, row.channel_id, {"players": [each.id for each in busy]})
        seated = [*(each.participant for each in party), *(Participant() for _ in computer)]
        return await store.start(scope, kind, setup, seated, message_ref)


async def remove(scope: Scope, player_id: int) -> None:
    """From whichever lobby they are in. The last to go closes it."""
    if row := await lobby_of(scope, player_id):
        await scope.tx.delete(raiders, raiders.c.player_id == player_id)
        if await scope.tx.count(raiders, raiders.c.lobby_id == row.id):
            await notices.touch(scope, LOBBY, row.id)
        else:
            await _close(scope, row, "empty")


async def remove_banned(scope: Scope, user_id: str) -> None:
    if int(user_id) in scope.server.banned and (player := await scope.find_player(int(user_id))):
        await remove(scope, player.id)


async def expire(scope: Scope, lobby_id: str) -> None:
    if not (row := await _find(scope, int(lobby_id))):
        return
    if (due_at := min(row.expires_at, scope.now + MINUTE_MS * scope.rules.raid.lobby_minutes)) <= scope.now:
        await _close(scope, row, "expired")
        return
    await scope.tx.update(raid_lobbies, raid_lobbies.c.id == row.id, expires_at=due_at)
    await notices.touch(scope, LOBBY, row.id)
    await set_alarm(scope, scope.alarms.raid_lobby, row.id, due_at)


async def make_up(scope: Scope, outage: Outage) -> None:
    for row in await scope.tx.all(RaidLobbyRow, select(raid_lobbies).filter_by(server_id=scope.server.id)):
        expires_at = outage.moved(scope.now, row.expires_at, MINUTE_MS * scope.rules.raid.lobby_minutes)
        await scope.tx.update(raid_lobbies, raid_lobbies.c.id == row.id, expires_at=expires_at)
        await notices.touch(scope, LOBBY, row.id)


async def lobby_of(scope: Scope, player_id: int) -> RaidLobbyRow | None:
    return await scope.tx.first(RaidLobbyRow, select(raid_lobbies).join(raiders).filter_by(player_id=player_id))


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    return await scope.tx.mappings(select(*raiders.c["lobby_id", "creature_id"]).filter_by(player_id=scope.player.id))


async def _enter(scope: PlayerScope, row: RaidLobbyRow) -> None:
    await remove(scope, scope.player.id)
    await scope.tx.insert_all(raiders, [{"lobby_id": row.id, "player_id": scope.player.id}])


async def _close(scope: Scope, row: RaidLobbyRow, reason: str) -> None:
    await scope.tx.delete(raid_lobbies, raid_lobbies.c.id == row.id)
    await clear_alarm(scope, scope.alarms.raid_lobby, row.id)
    await notices.close(scope, LOBBY, row.id, {"reason": reason})


async def _find(scope: Scope, lobby_id: int) -> RaidLobbyRow | None:
    return await scope.tx.first(RaidLobbyRow, select(raid_lobbies).filter_by(id=lobby_id, server_id=scope.server.id))


async def _require(scope: Scope, lobby_id: int) -> RaidLobbyRow:
    if not (row := await _find(scope, lobby_id)):
        raise Refusal("raid_closed")
    return row


async def _require_own(scope: PlayerScope, lobby_id: int) -> RaidLobbyRow:
    row = await _require(scope, lobby_id)
    if await lobby_of(scope, scope.player.id) != row:
        raise Refusal("raid_not_in")
    return row


async def _read(scope: Scope, row: RaidLobbyRow) -> Lobby:
    return Lobby(row, boss_of(scope, row.week), scope.rules.raid, await party_of(scope, row))


async def _place(scope: PlayerScope, row: RaidLobbyRow) -> Place:
    lobby = await _read(scope, row)
    if not (own := next((each for each in lobby.party if each.player.id == scope.player.id), None)):
        raise Refusal("banned")
    return Place(lobby, own, await choices_of(scope), await rewards.is_claimed(scope, row.week))
