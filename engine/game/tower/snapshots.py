"""What a save holds: a run, line-ups and standing orders. Creatures are in it by id only."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import select

from engine.content.rules.model import MAX_SLOTS
from engine.game.core.context import PlayerScope
from engine.game.creatures.ownership import Creature
from engine.game.tower.runs import Run
from engine.game.tower.state import State
from engine.storage.tables.creatures import CreatureRow, creatures, lineups
from engine.storage.tables.tower import SaveRow, saves
from engine.versioning import Versioned, Versions

AUTOSAVE, SAVE_POINT, LEFT_CLIMB = 0, 11, 12
"""The slots that the game writes. Those between are the player's."""
assert MAX_SLOTS < SAVE_POINT


class _Placed(NamedTuple):
    name: str
    creature_id: int


class Mention(BaseModel):
    """Enough to list a creature, or to say that it is gone."""

    number: int
    species: str
    level: int
    orders: list[str]
    """Empty: the default ones."""


class Snapshot(Versioned):
    stored_as = Versions("save")

    run: State | None
    lineups: dict[str, list[int]]
    creatures: dict[int, Mention]


@dataclass(frozen=True, slots=True)
class Save:
    slot: int
    name: str
    saved_at: int
    run_id: int | None
    snapshot: Snapshot

    @classmethod
    def of(cls, row: SaveRow) -> "Save":
        return cls(row.slot, row.name, row.saved_at, row.run_id, Snapshot.model_validate(row.state))


async def take_snapshot(scope: PlayerScope, run: Run | None) -> Snapshot:
    placed = select(lineups).filter_by(player_id=scope.player.id).order_by(lineups.c.name, lineups.c.position)
    snapshot = Snapshot(run=run.state if run else None, lineups={}, creatures={})
    for name, creature_id in await scope.tx.all(_Placed, placed):
        snapshot.lineups.setdefault(name, []).append(creature_id)
    ids = [each for lineup in snapshot.lineups.values() for each in lineup]
    for row in await scope.tx.all(
        CreatureRow, select(creatures).where(creatures.c.id.in_(ids)).order_by(creatures.c.id)
    ):
        snapshot.creatures[row.id] = mention(scope, row)
    return snapshot


def mention(scope: PlayerScope, row: CreatureRow) -> Mention:
    orders = list(Creature.of(row, scope.pack).orders) if row.orders else []
    return Mention(number=row.number, species=row.species, level=row.level, orders=orders)


async def write_save(scope: PlayerScope, slot: int, name: str, run: Run | None) -> None:
    state = (await take_snapshot(scope, run)).model_dump(mode="json")
    run_id = run.id if run else None
    await scope.tx.put(
        saves, player_id=scope.player.id, slot=slot, name=name, saved_at=scope.now, run_id=run_id, state=state
    )


async def read_save(scope: PlayerScope, slot: int) -> Save | None:
    row = await scope.tx.first(SaveRow, select(saves).filter_by(player_id=scope.player.id, slot=slot))
    return Save.of(row) if row else None


async def read_saves(scope: PlayerScope) -> list[Save]:
    rows = await scope.tx.all(SaveRow, select(saves).where(saves.c.player_id == scope.player.id).order_by(saves.c.slot))
    return [Save.of(row) for row in rows]
