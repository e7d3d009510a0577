"""Leaving a climb, by whatever way. It is kept in a slot of its own, since the next climb takes the autosave."""

from dataclasses import replace
from typing import NamedTuple

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NoRun
from engine.game.tower.runs import Run, current_run, set_aside
from engine.game.tower.snapshots import AUTOSAVE, LEFT_CLIMB, Save, read_save, write_save


class Leaving(NamedTuple):
    run: Run
    kept: Run | None = None
    """The run as it will be saved; None if there is nothing to keep."""
    replaces: Save | None = None
    """What is lost to make room for it."""
    out_of_loads: bool = False


class WouldReplace(Refusal):
    """A new climb would end the present one or cost an earlier one its slot, so the player is asked first."""

    def __init__(self, plan: Leaving, ruleset: str) -> None:
        super().__init__("other_climb")
        self.plan, self.ruleset = plan, ruleset


async def preview(game: Game, who: Who) -> Leaving:
    async with game.player_scope(who) as scope:
        if not (run := await current_run(scope, "tower")):
            raise NoRun("no_climb")
        return await plan_leaving(scope, run)


async def leave(game: Game, who: Who, run_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        if not (run := await current_run(scope, "tower")) or run.id != run_id:
            raise NoRun("no_climb")
        await shelve(scope, await plan_leaving(scope, run))


async def plan_leaving(scope: PlayerScope, run: Run) -> Leaving:
    state = run.state
    if state.over and (auto := await read_save(scope, AUTOSAVE)) and auto.run_id == run.id:
        state = auto.snapshot.run or state
    # A climb that has won nothing, or can never be loaded, must not push out another.
    if state.over or not (state.floor > 1 or state.gold or (state.wanderer and state.wanderer.exp)):
        return Leaving(run)
    if run.loads >= scope.rules.saves.loads_per_run:
        return Leaving(run, out_of_loads=True)
    held = await read_save(scope, LEFT_CLIMB)
    outdone = held and held.run_id == run.id and held.snapshot.run and held.snapshot.run.floor <= state.floor
    return Leaving(run, replace(run, state=state), None if outdone else held)


async def shelve(scope: PlayerScope, plan: Leaving) -> None:
    if plan.kept:
        await write_save(scope, LEFT_CLIMB, "", plan.kept)
    await set_aside(scope, "tower")
