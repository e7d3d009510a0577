"""Wild creatures that appear in a channel. One of all who claim is drawn, and pays an energy as for any capture."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from engine.combat.dice import between, dice_from, shuffled
from engine.game.core.context import DAY_MS, Game, PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NoEnergy
from engine.game.creatures.ownership import grant, require_room
from engine.game.economy.energy import energy_of, spend_energy
from engine.game.wild.encounters import Wild, roll_wild
from engine.storage.rows import SpawnRow
from engine.storage.tables import players, servers, spawn_entries, spawns

LEVELS = (6, 30)
FURTHEST_MS = DAY_MS
"""No rule sets a timer further off, so such a one was set by a clock that ran ahead."""


@dataclass(frozen=True, slots=True)
class Spawn:
    id: int
    server_id: int
    wild: Wild
    channel_id: int
    message_id: int | None
    closes_at: int
    winner: str = ""
    entrants: int = 0


async def due(game: Game, ours: Callable[[int], bool]) -> tuple[list[int], list[Spawn]]:
    """The servers whose next spawn is due, and the spawns that have closed or were never posted. Oldest first."""
    now = game.clock.now()
    waiting = select(servers.c.id).where(_is_due(servers.c.next_spawn_at, now), servers.c.left_at.is_(None))
    unfinished = select(spawns).where(_is_due(spawns.c.closes_at, now) | spawns.c.message_id.is_(None))
    async with game.database.read() as tx:
        ids = await tx.column(waiting.order_by(servers.c.next_spawn_at))
        rows = await tx.all(SpawnRow, unfinished.order_by(spawns.c.closes_at))
    return [each for each in ids if ours(each)], [_spawn(row) for row in rows if ours(row.server_id)]


def is_open(game: Game, spawn: Spawn) -> bool:
    return 0 < spawn.closes_at - game.clock.now() <= FURTHEST_MS


def _is_due(moment: ColumnElement[int], now: int) -> ColumnElement[bool]:
    return (moment <= now) | (moment > now + FURTHEST_MS)


async def appear(game: Game, server_id: int) -> Spawn | None:
    async with game.scope(server_id, write=True) as scope:
        social, ripe = scope.rules.social, (servers.c.id == server_id, _is_due(servers.c.next_spawn_at, scope.now))
        rewound = servers.update().where(*ripe).values(next_spawn_at=scope.now + 60_000 * social.spawn_minutes)
        if not (channel_id := await scope.tx.value(rewound.returning(servers.c.spawn_channel_id))):
            return None
        dice = dice_from(game.new_seed())
        wild = roll_wild(game.pack, scope.rules, dice, between(dice, *LEVELS)).model_dump(mode="json")
        closes_at = scope.now + 1000 * social.claim_seconds
        return _spawn(
            await scope.tx.insert(
                SpawnRow, spawns, server_id=server_id, wild=wild, channel_id=channel_id, closes_at=closes_at
            )
        )


async def posted(game: Game, spawn: Spawn, message_id: int) -> None:
    async with game.scope(spawn.server_id, write=True) as scope:
        await scope.tx.update(spawns, spawns.c.id == spawn.id, message_id=message_id)


async def claim(game: Game, who: Who, spawn_id: int) -> Spawn:
    """Pressing again, or sooner, changes nothing."""
    async with game.player_scope(who, write=True) as scope:
        row = await scope.tx.first(
            SpawnRow, select(spawns).filter_by(id=spawn_id, server_id=who.server_id, drawn=False)
        )
        if not row or row.closes_at <= scope.now:
            raise Refusal("spawn_closed")
        await _require_able(scope)
        await scope.tx.insert_new(spawn_entries, spawn_id=spawn_id, player_id=scope.player.id)
        return _spawn(row)


async def draw(game: Game, spawn: Spawn) -> Spawn:
    """Once; asked again, it gives the same winner."""
    async with game.scope(spawn.server_id, write=True) as scope:
        tx, this = scope.tx, spawns.c.id == spawn.id
        entered = select(spawn_entries.c.player_id).filter_by(spawn_id=spawn.id).order_by(spawn_entries.c.player_id)
        entrants = await tx.column(entered)
        if await tx.update(spawns, this, ~spawns.c.drawn, drawn=True) and spawn.wild.species in game.pack.species:
            await tx.update(spawns, this, winner_id=await _award(scope, spawn, entrants))
        winner = await tx.value(select(players.c.name).join(spawns, spawns.c.winner_id == players.c.id).where(this))
        return Spawn(
            spawn.id, spawn.server_id, spawn.wild, spawn.channel_id, spawn.message_id, 0, winner or "", len(entrants)
        )


async def forget(game: Game, spawn: Spawn) -> None:
    async with game.scope(spawn.server_id, write=True) as scope:
        await scope.tx.delete(spawns, spawns.c.id == spawn.id)


async def _award(scope: Scope, spawn: Spawn, entrants: list[int]) -> int | None:
    wild = spawn.wild
    for player_id in shuffled(dice_from(scope.game.new_seed()), entrants):
        own = await scope.for_player_id(player_id)
        try:
            await _require_able(own)
        except Refusal:
            continue
        await own.claim(f"spawn:{spawn.id}")
        await spend_energy(own)
        await grant(own, scope.pack.species[wild.species], wild.level, wild.rolls, radiant=wild.radiant)
        return player_id
    return None


async def _require_able(scope: PlayerScope) -> None:
    if scope.player.user_id in scope.server.banned:
        raise Refusal("banned")
    if not (energy := energy_of(scope)).amount:
        raise NoEnergy(energy.next_at)
    await require_room(scope)


def _spawn(row: SpawnRow) -> Spawn:
    return Spawn(row.id, row.server_id, Wild.model_validate(row.wild), row.channel_id, row.message_id, row.closes_at)
