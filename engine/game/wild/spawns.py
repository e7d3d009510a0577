"""Wild creatures that appear in a channel, one at a time.

Each waits for its first claim, which opens a draw. The winner pays an energy as for any capture.
"""

from typing import NamedTuple

from sqlalchemy import select

from engine.combat.dice import between, dice_from, shuffled
from engine.game.coaching.newcomers import take_in
from engine.game.core import activity, notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.outages import Outage
from engine.game.core.refusals import NoEnergy
from engine.game.creatures.ownership import require_room
from engine.game.economy.energy import energy_of, spend_energy
from engine.game.wild.encounters import Wild, roll_wild
from engine.storage.tables.players import players
from engine.storage.tables.servers import ServerRow, servers
from engine.storage.tables.wild import SpawnRow, spawn_entries, spawns

SPAWN = "spawn"
"""The kind of its notice."""
LEVELS = (6, 30)


class Spawn(NamedTuple):
    wild: Wild
    closes_at: int | None = None
    """Of its draw, while that is open."""
    winner: str | None = None
    """Empty if their account has been deleted since."""
    entrants: int = 0


async def tend(scope: Scope, _: str) -> None:
    """Brings a creature if there is none. One that waits is drawn again, which restores a message that was deleted."""
    server = await scope.tx.first(ServerRow, select(servers).filter_by(id=scope.server.id))
    assert server
    channel_id = None if server.left_at else server.spawn_channel_id
    staying = False
    for row in await scope.tx.all(SpawnRow, select(spawns).filter_by(server_id=server.id)):
        if not row.closes_at and not (channel_id and row.wild["species"] in scope.pack.species):
            await _end(scope, row)
            continue
        staying = True
        if channel_id and not row.closes_at:
            await _keep_shown(scope, row, channel_id)
    if channel_id and not staying:
        dice = dice_from(scope.game.new_seed())
        wild = roll_wild(scope.pack, scope.rules, dice, between(dice, *LEVELS)).model_dump(mode="json")
        await _keep_shown(scope, await scope.tx.insert(SpawnRow, spawns, server_id=server.id, wild=wild), channel_id)
    if server.spawn_channel_id:
        await _await_next(scope)


async def claim(game: Game, who: Who, spawn_id: int) -> int:
    """Returns when the draw is. Pressing again, or sooner, changes nothing."""
    async with game.player_scope(who, write=True) as scope:
        if not (row := await _find(scope, spawn_id)):
            raise Refusal("spawn_closed")
        await _require_able(scope)
        await scope.tx.insert_new(spawn_entries, spawn_id=spawn_id, player_id=scope.player.id)
        return row.closes_at or await _close_at(scope, row, scope.now + 1000 * scope.rules.social.claim_seconds)


async def draw(scope: Scope, spawn_id: str) -> None:
    if not (row := await _find(scope, int(spawn_id))) or not row.closes_at:
        return
    if (closes_at := min(row.closes_at, scope.now + 1000 * scope.rules.social.claim_seconds)) > scope.now:
        await _close_at(scope, row, closes_at)
        return
    entered = select(spawn_entries.c.player_id).filter_by(spawn_id=row.id).order_by(spawn_entries.c.player_id)
    entrants = await scope.tx.column(entered) if row.wild["species"] in scope.pack.species else []
    await _end(scope, row, await _award(scope, row, entrants), len(entrants))
    await _await_next(scope)


async def make_up(scope: Scope, outage: Outage) -> None:
    length_ms = 1000 * scope.rules.social.claim_seconds
    for row in await scope.tx.all(SpawnRow, select(spawns).filter_by(server_id=scope.server.id)):
        if row.closes_at:
            await _close_at(scope, row, outage.moved(scope.now, row.closes_at, length_ms))


async def shown_by(game: Game, notice: notices.NoticeRow) -> Spawn | None:
    async with game.scope(notice.server_id) as scope:
        if not notice.final:
            row = await _find(scope, int(notice.subject))
            return Spawn(Wild.model_validate(row.wild), row.closes_at) if row else None
        result = notices.data_of(notice)
        winner = result["winner"] and (
            await scope.tx.value(select(players.c.name).filter_by(id=result["winner"])) or ""
        )
        return Spawn(Wild.model_validate(result["wild"]), None, winner, result["entrants"])


async def _find(scope: Scope, spawn_id: int) -> SpawnRow | None:
    return await scope.tx.first(SpawnRow, select(spawns).filter_by(id=spawn_id, server_id=scope.server.id))


async def _await_next(scope: Scope) -> None:
    await set_alarm(scope, scope.alarms.spawn, "", scope.now + 60_000 * scope.rules.social.spawn_minutes)


async def _keep_shown(scope: Scope, row: SpawnRow, channel_id: int) -> None:
    notice = await notices.find(scope, SPAWN, row.id)
    if notice and notice.channel_id == channel_id:
        await notices.touch(scope, SPAWN, row.id)
    else:
        await notices.post(scope, SPAWN, row.id, channel_id)


async def _close_at(scope: Scope, row: SpawnRow, closes_at: int) -> int:
    await scope.tx.update(spawns, spawns.c.id == row.id, closes_at=closes_at)
    await set_alarm(scope, scope.alarms.spawn_draw, row.id, closes_at)
    await notices.touch(scope, SPAWN, row.id)
    return closes_at


async def _end(scope: Scope, row: SpawnRow, winner_id: int | None = None, entrants: int = 0) -> None:
    await scope.tx.delete(spawns, spawns.c.id == row.id)
    await notices.close(scope, SPAWN, row.id, {"wild": row.wild, "winner": winner_id, "entrants": entrants})


async def _award(scope: Scope, row: SpawnRow, entrants: list[int]) -> int | None:
    wild = Wild.model_validate(row.wild)
    for player_id in shuffled(dice_from(scope.game.new_seed()), entrants):
        own = await scope.for_player_id(player_id)
        try:
            await _require_able(own)
        except Refusal:
            continue
        await own.claim(f"spawn:{row.id}")
        await spend_energy(own)
        await activity.count_capture(own)
        await take_in(own, scope.pack.species[wild.species], wild.level, wild.rolls, radiant=wild.radiant)
        return player_id
    return None


async def _require_able(scope: PlayerScope) -> None:
    if scope.player.user_id in scope.server.banned:
        raise Refusal("banned")
    if not (energy := energy_of(scope)).amount:
        raise NoEnergy(energy.next_at)
    await require_room(scope)
