"""Beginning, fighting and leaving a climb or a delve."""

import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

from engine.combat.kernel import Battle
from engine.combat.mercy.stats import EXP_FOR_LV, max_hp
from engine.game import battles
from engine.game.climb import progress, route
from engine.game.climb.lobby import Lobby, lobby_of, was_cleared
from engine.game.climb.party import floor_setup
from engine.game.climb.runs import Run, begin_run, current_run, run_by_id, set_aside, store
from engine.game.climb.state import State, Wanderer
from engine.game.game import Game, Turn, Who
from engine.game.live import Live, Post, Seat
from engine.game.notes import Note, Refusal, note

MOST_AT_ONCE = 10
STOP_BELOW = 0.4
"""Resolving at once hands control back before the party is in danger."""


class Spot(NamedTuple):
    """The state of a run that a button was drawn for."""

    run_id: int
    step: int


async def climb(game: Game, who: Who, ruleset: str | None = None, *, afresh: bool = False) -> Lobby:
    """Go on with the climb under way, or begin one. A fallen climb stays, with its offer of a load, until `afresh`."""
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        run = await current_run(turn, "tower")
        differs = run is not None and ruleset not in (None, run.state.ruleset)
        if run and differs and not run.state.over:
            raise Refusal("other_climb", ruleset=run.state.ruleset)
        if not run or (run.state.over and (afresh or differs)):
            ruleset = ruleset or turn.rules.ruleset
            wanderer = Wanderer() if ruleset == "mercy" else None
            run = await begin_run(
                turn, State(kind="tower", ruleset=ruleset, period=turn.server.season, wanderer=wanderer)
            )
        return await lobby_of(turn, run)


async def delve(game: Game, who: Who) -> Lobby:
    """One a day, under the server's ruleset."""
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        run = await current_run(turn, "delve")
        if not run or run.state.period < turn.day:
            state, lv = State(kind="delve", ruleset=turn.rules.ruleset, period=turn.day), turn.rules.mercy.duel_lv
            if state.ruleset == "mercy":
                state.wanderer = Wanderer(exp=EXP_FOR_LV[lv - 1], hp=max_hp(lv), armour="ring_mail")
                state.items = ["corn_cake", "cheese_bun"]
            run = await begin_run(turn, state)
        return await lobby_of(turn, run)


async def status(game: Game, who: Who, kind: str = "tower") -> Lobby:
    async with game.turn(who) as turn:
        if run := await current_run(turn, kind):
            return await lobby_of(turn, run)
        raise Refusal("no_climb")


async def leave(game: Game, who: Who, run_id: int) -> None:
    async with game.turn(who, write=True) as turn:
        await turn.require_free()
        run = await current_run(turn, "tower")
        if not run or run.id != run_id:
            raise Refusal("no_climb")
        await set_aside(turn, "tower")


async def enter(game: Game, who: Who, spot: Spot, post: Post, *, stray: bool = False) -> Live:
    async with between_floors(game, who, spot) as (turn, run):
        _require_way_open(run, stray)
        floor = progress.next_floor(turn, run, stray=stray)
        seat, setup = floor_setup(turn, run.state, await battles.fielded(turn, run.state.ruleset), floor)
        await progress.keep(turn, run)
        context = progress.stakes_of(run, floor, stray=stray).model_dump()
        return await battles.start(turn, run.state.kind, setup, (seat, Seat()), post, **context)


async def resolve_at_once(game: Game, who: Who, spot: Spot, *, stray: bool = False) -> Lobby:
    """Real battles on standing orders, unwatched: floors cleared before, or a zone's optional encounters."""
    async with between_floors(game, who, spot) as (turn, run):
        _require_way_open(run, stray)
        if not stray and not await was_cleared(turn, run, run.state.floor):
            raise Refusal("not_cleared")
        state, members, won = run.state, await battles.fielded(turn, run.state.ruleset), 0
        gold, notes = state.gold, list[Note]()
        for _ in range(MOST_AT_ONCE):
            floor = progress.next_floor(turn, run, stray=stray)
            battle = Battle(floor_setup(turn, state, members, floor)[1], keep=0)
            notes += await progress.apply(turn, run, progress.stakes_of(run, floor, stray=stray), battle)
            won += not state.over
            if not await _may_go_on(turn, run, stray):
                break
        await (store(turn, run) if state.over else progress.keep(turn, run))
        told = {each.key: each for each in notes if each.key not in ("run.gold", "run.exp")}
        return await lobby_of(turn, run, [note("run.swept", count=won, gold=state.gold - gold), *told.values()])


@contextlib.asynccontextmanager
async def between_floors(game: Game, who: Who, spot: Spot) -> AsyncIterator[tuple[Turn, Run]]:
    """A transaction on a run that is exactly as the player last saw it, and free to change."""
    async with game.turn(who, write=True) as turn:
        run = await run_by_id(turn, spot.run_id)
        await turn.require_free()
        outdated = run.state.kind == "delve" and run.state.period < turn.day - 1
        if run.step != spot.step or not run.current or run.state.over or outdated:
            raise Refusal("run_moved_on", kind=run.state.kind)
        yield turn, run


def _require_way_open(run: Run, stray: bool) -> None:
    if run.state.boon_due:
        raise Refusal("boon_first")
    if stray and (not route.on_route(run.state) or route.zone_is_empty(run.state)):
        raise Refusal("nobody_left")


async def _may_go_on(turn: Turn, run: Run, stray: bool) -> bool:
    state = run.state
    if state.over or state.boon_due or state.health < STOP_BELOW:
        return False
    if stray:
        return not route.zone_is_empty(state)
    # On the route, each named character is a choice that the player makes.
    named = route.on_route(state) and route.SITES[state.floor - 1][1]
    return not named and await was_cleared(turn, run, state.floor)
