"""What every use case starts from: the database, the pack, the clock and the live battles."""

import asyncio
import contextlib
import functools
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import bindparam, select

from engine.content.pack.model import Pack
from engine.content.rules.model import Rules
from engine.errors import Unavailable
from engine.game.core.clock import Clock
from engine.game.core.holds import BATTLE_ID, holds_on
from engine.game.core.live_battles import BattleKind, LiveBattle
from engine.game.core.messages import Refusal
from engine.game.core.next_look import NextLook
from engine.game.core.presence import Presence
from engine.game.core.refusals import NotStarted
from engine.game.core.servers import Server, found_server, read_server
from engine.game.core.set_back import DRIFT_MS, restart_waits
from engine.storage.database import Database
from engine.storage.tables.opponents import QueueEntryRow
from engine.storage.tables.players import PlayerRow, claims, players
from engine.storage.transaction import Transaction

if TYPE_CHECKING:
    from engine.game.alarm_kinds import Alarms

DAY_MS = 86_400_000
NAMES = "names"
"""In `Transaction.changed` when a player's name has."""

# Nearly every use case runs these, and building a statement costs more than running it.
_PLAYER = select(players).filter_by(server_id=bindparam("server"), user_id=bindparam("user"))
_PLAYER_BY_ID = select(players).filter_by(id=bindparam("player"))

MANY_BATTLES = 100
"""From here a process saves CPU at a small cost in promptness."""


class Who(NamedTuple):
    server_id: int
    user_id: int
    name: str = ""
    language: str = ""
    """Of their own Discord, which only their own interaction tells."""


@dataclass
class Game:
    database: Database
    pack: Pack
    kinds: Mapping[str, type[BattleKind]]
    alarms: type["Alarms"]
    clock: Clock = field(default_factory=Clock)
    new_seed: Callable[[], int] = field(default=functools.partial(secrets.randbits, 63))
    replay_days: int | None = None
    """After how long replays are pruned; None for never."""
    live: dict[int, LiveBattle] = field(default_factory=dict)
    servers: dict[int, Server] = field(default_factory=dict)
    on_battle: list[Callable[[LiveBattle], object]] = field(default_factory=list)
    """Shows each battle that no interaction will open, as it begins."""
    on_draft: list[Callable[[int, int], object]] = field(default_factory=list)
    """Shows a draft that no interaction will, by its server and its id."""
    on_queue: list[Callable[[QueueEntryRow, str], object]] = field(default_factory=list)
    """Told of each change to a place in the duel queue, and what has become of it."""
    before_commit: list[Callable[["Scope"], Awaitable[None]]] = field(default_factory=list)
    """Run at the end of each transaction that has marked something as changed."""
    next_alarm: NextLook = field(default_factory=NextLook)
    next_notice: NextLook = field(default_factory=NextLook)
    presence: Presence = field(default_factory=Presence)
    first_things: dict[int, Callable[["Game", int], Awaitable[None]]] = field(default_factory=dict)
    """By server: what must be done before any transaction sees its deadlines. Each removes itself."""
    _loading: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @property
    def is_crowded(self) -> bool:
        return len(self.live) >= MANY_BATTLES

    async def server(self, server_id: int) -> Server:
        if server_id not in self.servers:
            async with self._loading.setdefault(server_id, asyncio.Lock()):  # a crowd of first callers loads it once
                if server_id not in self.servers:
                    self.servers[server_id] = await self._load_server(server_id)
        return self.servers[server_id]

    async def _load_server(self, server_id: int) -> Server:
        async with self.database.read() as tx:
            if server := await read_server(tx, server_id):
                return server.with_events(self.pack)
        async with self.database.write(server_id) as tx:
            return await found_server(tx, server_id, self.new_seed())

    @contextlib.asynccontextmanager
    async def scope(self, server_id: int, *, write: bool = False, first: bool = False) -> AsyncIterator["Scope"]:
        """One transaction on one server. `first` is for its entry in `first_things`."""
        if not first and (first_thing := self.first_things.get(server_id)):
            with contextlib.suppress(*() if write else (Unavailable,)):  # reading goes on while nothing can be written
                await first_thing(self, server_id)
        server = await self.server(server_id)
        async with self.database.write(server_id) if write else self.database.read() as tx:
            scope = Scope(self, tx, self.servers.get(server_id, server), self.clock.now())
            yield scope
            if tx.changed:
                for follow in self.before_commit:
                    await follow(scope)

    @contextlib.asynccontextmanager
    async def player_scope(self, who: Who, *, write: bool = False) -> AsyncIterator["PlayerScope"]:
        """One transaction on behalf of a member who has started."""
        async with self.scope(who.server_id, write=write) as scope:
            player = await scope.find_player(who.user_id)
            if not player:
                raise NotStarted()
            clock_set_back = player.energy_at > scope.now + DRIFT_MS
            if not clock_set_back:
                if write and who.name and who.name != player.name:
                    player = await scope.change_player(player.id, name=who.name)
                    scope.tx.changed.add(NAMES)
                if write and who.language and who.language != player.language:
                    player = await scope.change_player(player.id, language=who.language)
                yield scope.for_player(player)
        if clock_set_back:  # mended in a transaction of its own, which no refusal rolls back
            async with self.scope(who.server_id, write=True) as scope:
                await restart_waits(scope.tx, who.server_id, scope.now)
            async with self.player_scope(who, write=write) as mended:
                yield mended
        else:
            await self.keep_name(who, player.name)

    async def keep_name(self, who: Who, stored: str) -> None:
        """Call after a read: boards show the stored name, so a member who only looks must still update it."""
        if who.name and who.name != stored:
            with contextlib.suppress(Unavailable):  # the read has succeeded, and the next one tries again
                async with self.scope(who.server_id, write=True) as scope:
                    member = (players.c.server_id == who.server_id, players.c.user_id == who.user_id)
                    await scope.tx.update(players, *member, name=who.name)
                    scope.tx.changed.add(NAMES)


@dataclass
class Scope:
    game: Game
    tx: Transaction
    server: Server
    now: int

    @property
    def pack(self) -> Pack:
        return self.game.pack

    @property
    def alarms(self) -> type["Alarms"]:
        return self.game.alarms

    @property
    def rules(self) -> Rules:
        return self.server.rules

    @property
    def day(self) -> int:
        """Days since 1970. A day turns at midnight UTC."""
        return self.now // DAY_MS

    async def find_player(self, user_id: int) -> PlayerRow | None:
        return await self.tx.first(PlayerRow, _PLAYER, server=self.server.id, user=user_id)

    async def change_player(self, player_id: int, **values: object) -> PlayerRow:
        player = await self.tx.first(
            PlayerRow, players.update().where(players.c.id == player_id).values(values).returning(players)
        )
        assert player
        return player

    def for_player(self, player: PlayerRow) -> "PlayerScope":
        return PlayerScope(self.game, self.tx, self.server, self.now, player)

    async def for_member(self, member: Who, absent: type[Refusal] = Refusal) -> "PlayerScope":
        """Another member, who has started and is not banned. `absent` is raised if they have not started."""
        player = await self.find_player(member.user_id)
        if not player:
            raise absent("rival_not_started", name=member.name)
        if member.user_id in self.server.banned:
            raise Refusal("rival_banned", name=member.name)
        return self.for_player(player)

    async def for_player_id(self, player_id: int) -> "PlayerScope":
        player = await self.tx.first(PlayerRow, _PLAYER_BY_ID, player=player_id)
        assert player
        return self.for_player(player)


@dataclass
class PlayerScope(Scope):
    player: PlayerRow

    async def change(self, **values: object) -> None:
        self.player = await self.change_player(self.player.id, **values)

    async def claim(self, key: str) -> bool:
        """True the first time only, however many presses, retries or restarts ask."""
        return await self.tx.insert_new(claims, player_id=self.player.id, key=key)

    async def battle_id(self) -> int | None:
        found: int | None = await self.tx.value(BATTLE_ID, player=self.player.id)
        return found

    async def require_free(self, for_match: int = 0) -> None:
        """For whatever begins a battle, or leads to one."""
        if refusal := (await holds_on(self.tx, self.player.id)).refusal(for_match):
            raise refusal

    async def is_free(self, for_match: int = 0) -> bool:
        return not (await holds_on(self.tx, self.player.id)).refusal(for_match)

    async def require_not_fighting(self) -> None:
        """For what takes no time, and so may be done between two games."""
        if refusal := (await holds_on(self.tx, self.player.id)).fighting:
            raise refusal
