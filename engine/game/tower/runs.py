"""A stored run."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from engine.game.core.context import PlayerScope
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NoRun
from engine.game.tower.state import State
from engine.storage.tables.tower import RunRow, runs, saves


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
    def of(cls, row: RunRow) -> "Run":
        state = State.model_validate(row.state)
        return cls(row.id, row.step, row.loads, row.murder_override, row.ranked, bool(row.current), state)


async def current_run(scope: PlayerScope, kind: str) -> Run | None:
    return await _find(scope, runs.c.kind == kind, runs.c.current)


async def run_by_id(scope: PlayerScope, run_id: int) -> Run:
    if run := await _find(scope, runs.c.id == run_id):
        return run
    raise NoRun("not_your_run")


async def begin_run(scope: PlayerScope, state: State) -> Run:
    await set_aside(scope, state.kind)
    saved = select(saves.c.run_id).where(saves.c.player_id == scope.player.id, saves.c.run_id.is_not(None))
    await scope.tx.delete(runs, runs.c.player_id == scope.player.id, runs.c.current.is_(None), runs.c.id.not_in(saved))
    dumped = state.model_dump(mode="json")
    return Run.of(
        await scope.tx.insert(RunRow, runs, player_id=scope.player.id, kind=state.kind, current=True, state=dumped)
    )


async def set_aside(scope: PlayerScope, kind: str) -> bool:
    """The run is kept for as long as a save points to it."""
    mine = (runs.c.player_id == scope.player.id, runs.c.kind == kind, runs.c.current)
    return bool(await scope.tx.update(runs, *mine, current=None))


async def store(scope: PlayerScope, run: Run) -> None:
    values = {"state": run.state.model_dump(mode="json"), "loads": run.loads, "current": run.current or None}
    if not await scope.tx.update(runs, runs.c.id == run.id, runs.c.step == run.step, step=run.step + 1, **values):
        raise Refusal("stale")
    run.step += 1


async def _find(scope: PlayerScope, *where: ColumnElement[bool]) -> Run | None:
    row = await scope.tx.first(RunRow, select(runs).where(runs.c.player_id == scope.player.id, *where))
    return Run.of(row) if row else None
