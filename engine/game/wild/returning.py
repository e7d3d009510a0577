"""The way back to a wild creature whose fight is over, and at which a ball may still be thrown."""

from sqlalchemy import select

from engine.game.battles import store
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.live_battles import BattleRecord
from engine.game.wild.captures import Encounter, encounter_of, is_open
from engine.storage.tables.battles import BattleRow, battles, seats


async def open_encounter(scope: PlayerScope) -> BattleRecord | None:
    """Only the latest: to begin another, its player has let the one before go."""
    theirs = select(battles).join(seats).where(seats.c.player_id == scope.player.id, seats.c.kind == Encounter.id)
    row = await scope.tx.first(BattleRow, theirs.order_by(seats.c.battle_id.desc()).limit(1))
    if not row or not row.report or row.history == b"":  # under way, or pruned of the seed of its throws
        return None
    record = await store.read_record(scope, row)
    encounter = encounter_of(record)
    return record if is_open(record, encounter) and encounter.wild.species in scope.pack.species else None


async def go_back(game: Game, who: Who, *, but: int = 0) -> BattleRecord | None:
    """With the balls that have been bought since. `but` is an encounter that the player lets go."""
    async with game.player_scope(who) as scope:
        found = await open_encounter(scope)
    if not found or found.id == but:
        return None
    async with game.player_scope(who, write=True) as scope:
        record = await store.find_record(scope, found.id)
        await record.kind.restock(scope, record)
    return record
