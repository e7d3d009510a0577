"""A stored run."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from engine.game.climb.state import State
from engine.game.game import Turn
from engine.game.notes import Refusal
from engine.storage.tables import runs, saves
from engine.storage.transaction import Record


@dataclass
class Run:
    id: int
    step: int
    loads: int
    murder_override: int
    ranked: bool
    current: bool
    state: State

    @classmethod
    def of(cls, row: Record) -> "Run":
        state = State.model_validate(row.state)
        return cls(row.id, row.step, row.loads, row.murder_override, row.ranked, bool(row.current), state)


async def current_run(turn: Turn, kind: str) -> Run | None:
    return await _find(turn, runs.c.kind == kind, runs.c.current)


async def run_by_id(turn: Turn, run_id: int) -> Run:
    if run := await _find(turn, runs.c.id == run_id):
        return run
    raise Refusal("not_your_run")


async def begin_run(turn: Turn, state: State) -> Run:
    await set_aside(turn, state.kind)
    saved = select(saves.c.run_id).where(saves.c.player_id == turn.player.id, saves.c.run_id.is_not(None))
    await turn.tx.delete(runs, runs.c.player_id == turn.player.id, runs.c.current.is_(None), runs.c.id.not_in(saved))
    dumped = state.model_dump(mode="json")
    return Run.of(await turn.tx.insert(runs, player_id=turn.player.id, kind=state.kind, current=True, state=dumped))


async def set_aside(turn: Turn, kind: str) -> bool:
    """The run is kept for as long as a save points to it."""
    mine = (runs.c.player_id == turn.player.id, runs.c.kind == kind, runs.c.current)
    return bool(await turn.tx.update(runs, *mine, current=None))


async def store(turn: Turn, run: Run) -> None:
    values = {"state": run.state.model_dump(mode="json"), "loads": run.loads, "current": run.current or None}
    if not await turn.tx.update(runs, runs.c.id == run.id, runs.c.step == run.step, step=run.step + 1, **values):
        raise Refusal("stale")
    run.step += 1


async def _find(turn: Turn, *where: ColumnElement[bool]) -> Run | None:
    row = await turn.tx.first(select(runs).where(runs.c.player_id == turn.player.id, *where))
    return Run.of(row) if row else None
