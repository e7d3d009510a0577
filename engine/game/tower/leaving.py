"""Leaving a climb. It is kept in a slot of its own, since the next climb takes the autosave."""

from dataclasses import replace
from typing import NamedTuple

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.refusals import NoRun
from engine.game.tower.runs import Run, current_run, set_aside
from engine.game.tower.snapshots import AUTOSAVE, LEFT_CLIMB, Save, read_save, write_save


class Leaving(NamedTuple):
    run: Run
    kept: Run | None
    """The run as it will be saved; None if there is nothing to keep."""
    replaces: Save | None


async def preview(game: Game, who: Who) -> Leaving:
    async with game.player_scope(who) as scope:
        return await _plan(scope)


async def leave(game: Game, who: Who, run_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        plan = await _plan(scope)
        if plan.run.id != run_id:
            raise NoRun("no_climb")
        if plan.kept:
            await write_save(scope, LEFT_CLIMB, "", plan.kept)
        await set_aside(scope, "tower")


async def _plan(scope: PlayerScope) -> Leaving:
    if not (run := await current_run(scope, "tower")):
        raise NoRun("no_climb")
    state = run.state
    if state.over and (auto := await read_save(scope, AUTOSAVE)) and auto.run_id == run.id:
        state = auto.snapshot.run or state
    # A climb that has won nothing must not push out one that has.
    if state.over or not (state.floor > 1 or state.gold or (state.wanderer and state.wanderer.exp)):
        return Leaving(run, None, None)
    return Leaving(run, replace(run, state=state), await read_save(scope, LEFT_CLIMB))
