"""Beginning, fighting and leaving a climb or a delve."""

import contextlib
import copy
from collections.abc import AsyncIterator
from typing import NamedTuple

from engine.combat.kernel import Battle
from engine.game.battles import store as battles
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.live_battles import LiveBattle, MessageRef, Participant
from engine.game.core.messages import Note, Refusal, note
from engine.game.core.refusals import NoRun, RunMovedOn
from engine.game.core.visits import record_visits
from engine.game.tower import progress, squads
from engine.game.tower.floor_setup import floor_setup
from engine.game.tower.leaving import WouldReplace, plan_leaving, shelve
from engine.game.tower.lobby import Lobby, delve_opens_at, lobby_of, next_delve_at, was_cleared
from engine.game.tower.pay import pay_waiting
from engine.game.tower.runs import Run, begin_run, current_run, run_by_id
from engine.game.tower.snapshots import AUTOSAVE, write_save
from engine.game.tower.stakes import Stakes
from engine.game.tower.state import State
from engine.game.tower.styles import style_of

MOST_AT_ONCE = 10
UNWATCHED_WINS = "unwatched_win"
"""Counted as visits for the tower's quest, since they leave no stored battle."""
STOP_BELOW = 0.4
"""Resolving at once hands control back before the party is in danger."""
_ADDED_UP = {"growth.coins": "coins", "growth.xp": "xp"}


class Spot(NamedTuple):
    """The state of a run that a button was drawn for."""

    run_id: int
    step: int


async def climb(game: Game, who: Who, ruleset: str | None = None, *, afresh: bool = False, ask: bool = False) -> Lobby:
    """Go on with the climb under way, or begin one. A fallen climb stays, with its offer of a load, until `afresh`.

    It is then kept as one that is left. With `ask`, nothing is done if that would cost another its slot. Nor
    is it if another ruleset would end a climb that has been played and is still going.
    """
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        run = await current_run(scope, "tower")
        differs = run is not None and ruleset not in (None, run.state.ruleset)
        if not run or differs or (run.state.over and afresh):
            ruleset = ruleset or scope.rules.ruleset
            if run:
                plan = await plan_leaving(scope, run)
                if (plan.replaces and ask) or (run.step and not run.state.over):
                    raise WouldReplace(plan, ruleset)
                await shelve(scope, plan)
            run = await _begin(scope, State(kind="tower", ruleset=ruleset, period=scope.server.season))
        return await lobby_of(scope, run, await pay_waiting(scope, run.state))


async def delve(game: Game, who: Who) -> Lobby:
    """One a day, under the server's ruleset."""
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        run = await current_run(scope, "delve")
        if not run or next_delve_at(scope, run.state) is None:
            if when := await delve_opens_at(scope):
                raise Refusal("delve_spent", when=when)
            run = await _begin(scope, State(kind="delve", ruleset=scope.rules.ruleset, period=scope.day))
        return await lobby_of(scope, run)


async def status(game: Game, who: Who, kind: str = "tower") -> Lobby:
    async with game.player_scope(who) as scope:
        if run := await current_run(scope, kind):
            return await lobby_of(scope, run)
        raise NoRun("no_climb")


async def revisit(game: Game, who: Who, run_id: int) -> Lobby:
    """A run's lobby as it now stands, to be drawn over an older one: so never while a floor is being fought."""
    async with game.player_scope(who) as scope:
        run, live = await run_by_id(scope, run_id), game.live.get(await scope.battle_id() or 0)
        if live and isinstance(live.record.kind, Stakes):
            await scope.require_free()
        if not run.current:
            raise NoRun("not_your_run")
        return await lobby_of(scope, run)


async def enter(game: Game, who: Who, spot: Spot, message_ref: MessageRef, *, stray: bool = False) -> LiveBattle:
    async with between_floors(game, who, spot) as (scope, run):
        _require_way_open(run, stray)
        floor = style_of(run.state).floor(scope, run, stray=stray)
        participant, setup = floor_setup(scope, run.state, (await squads.choose(scope, run.state)).climbers, floor)
        await progress.keep(scope, run)
        stakes = progress.stakes_of(run, floor, stray=stray)
        return await battles.start(scope, stakes, setup, (participant, Participant()), message_ref)


async def resolve_at_once(game: Game, who: Who, spot: Spot, *, stray: bool = False, channel_id: int = 0) -> Lobby:
    """Real battles on standing orders, unwatched: the opening, floors cleared before, or a zone's optional encounters.

    The opening is never lost this way: a floor that would be is left for the player.
    """
    async with between_floors(game, who, spot) as (scope, run):
        _require_way_open(run, stray)
        state, style, won = run.state, style_of(run.state), 0
        if not (stray or style.in_opening(state) or await was_cleared(scope, run, state.floor)):
            raise Refusal("not_cleared")
        gold, notes = state.gold, list[Note]()
        for _ in range(MOST_AT_ONCE):
            floor, before = style.floor(scope, run, stray=stray), copy.deepcopy(run)
            battle = Battle(floor_setup(scope, state, (await squads.choose(scope, state)).climbers, floor)[1], keep=0)
            if style.in_opening(state) and battle.finish().winner != 0:
                notes.append(note("run.needs_you", floor=state.floor))
                break
            notes = [each for each in notes if each.key != "run.rested"]  # true only until the next fight
            notes += await progress.apply(scope, run, progress.stakes_of(run, floor, stray=stray), battle, channel_id)
            won += not state.over
            if not await _may_go_on(scope, run, stray):
                break
        if state.over and state.kind == "tower":
            await write_save(scope, AUTOSAVE, "", before)
        if state.kind == "tower":
            await record_visits(scope, UNWATCHED_WINS, won)
        await progress.keep(scope, run)
        swept = [note("run.swept", count=won, gold=state.gold - gold)] if won else []
        return await lobby_of(scope, run, [*swept, *_summed(notes)])


@contextlib.asynccontextmanager
async def between_floors(game: Game, who: Who, spot: Spot) -> AsyncIterator[tuple[PlayerScope, Run]]:
    """A transaction on a run that is exactly as the player last saw it, and free to change."""
    async with game.player_scope(who, write=True) as scope:
        run = await run_by_id(scope, spot.run_id)
        await scope.require_free()
        state = run.state
        if state.kind == "delve" and (state.over or abs(state.period - scope.day) > 1):
            when = next_delve_at(scope, state)
            raise RunMovedOn("delve", "delve_spent", when=when) if when else RunMovedOn("delve", "delve_closed")
        if state.over or not run.current:
            raise RunMovedOn(state.kind, "climb_ended")
        if run.step != spot.step:
            raise RunMovedOn(state.kind)
        yield scope, run


def _summed(notes: list[Note]) -> list[Note]:
    """The news of several battles: their kills and pay as totals, the levels that they ended at, and all the rest."""
    exp = [each.values["exp"] for each in notes if each.key == "run.exp"]
    totals = {key: sum(each.values[name] for each in notes if each.key == key) for key, name in _ADDED_UP.items()}
    # A creature's level is told once, and a move as it is learned would fill the screen.
    levels = {(each.values["species"], each.values["nickname"]): each for each in notes if each.key == "growth.level"}
    told = ("run.gold", "run.exp", "run.lv", "growth.level", "growth.learned", "event.xp_note", *_ADDED_UP)
    return [
        *([note("run.slew", count=len(exp), exp=sum(exp))] if exp else []),
        *[each for each in notes if each.key == "run.lv"][-1:],
        *(note(key, **{_ADDED_UP[key]: total}) for key, total in totals.items() if total),
        *[each for each in notes if each.key == "event.xp_note"][-1:],
        *levels.values(),
        *(each for each in notes if each.key not in told),
    ]


async def _begin(scope: PlayerScope, state: State) -> Run:
    style_of(state).outfit(scope, state)
    return await begin_run(scope, state)


def _require_way_open(run: Run, stray: bool) -> None:
    if run.state.boon_due:
        raise Refusal("boon_first")
    if stray and not style_of(run.state).may_stray(run.state):
        raise Refusal("nobody_left")


async def _may_go_on(scope: PlayerScope, run: Run, stray: bool) -> bool:
    state = run.state
    if style_of(state).in_opening(state):  # the first boss's boon waits for its end
        return state.health >= STOP_BELOW
    if state.over or state.boon_due or state.health < STOP_BELOW:
        return False
    if stray:
        return style_of(state).may_stray(state)
    return not style_of(state).needs_player(state) and await was_cleared(scope, run, state.floor)
