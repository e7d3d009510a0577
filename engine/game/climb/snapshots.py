"""What a save holds: a run, line-ups and standing orders. Creatures are in it by id only."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import select

from engine.game.climb.runs import Run
from engine.game.climb.state import State
from engine.game.creatures import Creature
from engine.game.game import Turn
from engine.storage.tables import creatures, lineups, saves
from engine.storage.transaction import Record

AUTOSAVE = 0


class Mention(BaseModel):
    """Enough to list a creature, or to say that it is gone."""

    number: int
    species: str
    level: int
    orders: list[str]
    """Empty: the default ones."""


class Snapshot(BaseModel):
    format: Literal[1] = 1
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
    def of(cls, row: Record) -> "Save":
        return cls(row.slot, row.name, row.saved_at, row.run_id, Snapshot.model_validate(row.state))


async def take_snapshot(turn: Turn, run: Run | None) -> Snapshot:
    query = select(creatures, lineups.c.name).join(lineups).where(lineups.c.player_id == turn.player.id)
    snapshot = Snapshot(run=run.state if run else None, lineups={}, creatures={})
    for row in await turn.tx.all(query.order_by(lineups.c.name, lineups.c.position)):
        snapshot.lineups.setdefault(row.name, []).append(row.id)
        orders = list(Creature.of(row, turn.pack).orders) if row.orders else []
        snapshot.creatures[row.id] = Mention(number=row.number, species=row.species, level=row.level, orders=orders)
    return snapshot


async def write_save(turn: Turn, slot: int, name: str, run: Run | None) -> None:
    state = (await take_snapshot(turn, run)).model_dump(mode="json")
    run_id = run.id if run else None
    await turn.tx.put(
        saves, player_id=turn.player.id, slot=slot, name=name, saved_at=turn.now, run_id=run_id, state=state
    )


async def read_saves(turn: Turn) -> list[Save]:
    rows = await turn.tx.all(select(saves).where(saves.c.player_id == turn.player.id).order_by(saves.c.slot))
    return [Save.of(row) for row in rows]
