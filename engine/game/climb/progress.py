"""What a fought floor does to a run, and what it pays."""

from pydantic import BaseModel

from engine.combat.kernel import Battle
from engine.game import growth, scoring, wallet
from engine.game.climb import route
from engine.game.climb.boons import bonus
from engine.game.climb.floors import BOSS_EVERY, DELVE_ROOMS, ROUTE_FLOORS, Floor, delve_room, floor_level, tower_floor
from engine.game.climb.party import recover, take_wounds
from engine.game.climb.runs import Run, run_by_id, store
from engine.game.climb.snapshots import AUTOSAVE, write_save
from engine.game.climb.state import State, Wanderer
from engine.game.creatures import lineup
from engine.game.game import Scope, Turn
from engine.game.live import Bout
from engine.game.notes import Note, note

DELVE_BOON_AFTER = 2


class Stakes(BaseModel):
    """A floor battle's context."""

    run: int
    floor: int
    boss: bool
    gold: int
    exp: int
    name: str
    zone: int | None
    stray: bool


def next_floor(scope: Scope, run: Run, *, stray: bool = False) -> Floor:
    if run.state.kind == "delve":
        return delve_room(scope, run.state)
    return route.route_floor(scope, run, stray=stray) if route.on_route(run.state) else tower_floor(scope, run.state)


def stakes_of(run: Run, floor: Floor, *, stray: bool = False) -> Stakes:
    return Stakes.model_validate({**floor._asdict(), "run": run.id, "floor": run.state.floor, "stray": stray})


def reward_key(state: State, floor: int) -> str:
    """A floor pays once a season under each ruleset; a delve's room, once a day."""
    return f"floor:{state.period}:{state.ruleset}:{floor}" if state.kind == "tower" else f"room:{state.period}:{floor}"


async def settle(scope: Scope, bout: Bout, battle: Battle) -> list[Note]:
    stakes, player_id = Stakes.model_validate(bout.context), bout.seats[0].player_id
    assert player_id
    turn = await scope.turn_by_id(player_id)
    run = await run_by_id(turn, stakes.run)
    notes = await apply(turn, run, stakes, battle)
    await keep(turn, run)
    return notes


async def keep(turn: Turn, run: Run) -> None:
    await store(turn, run)
    if run.state.kind == "tower" and not run.state.over:
        await write_save(turn, AUTOSAVE, "", run)


async def apply(turn: Turn, run: Run, stakes: Stakes, battle: Battle) -> list[Note]:
    state, outcome = run.state, battle.finish()
    take_wounds(state, battle)
    if outcome.winner != 0:
        state.over = True
        return []
    gold = round(stakes.gold * (1 + bonus(state.boons, "fortune")))
    state.gold += gold
    notes = [note("run.gold", gold=gold)] if gold else []
    if state.wanderer and state.kind == "tower":
        notes += _remember(state.wanderer, stakes, killed=outcome.reason == "knockout")
    if not stakes.stray:
        notes += await _pay(turn, state)
        await _rank(turn, run)
        notes += _move_on(turn, run, stakes)
    return notes


def _remember(wanderer: Wanderer, stakes: Stakes, *, killed: bool) -> list[Note]:
    notes, lv = [], wanderer.lv
    if stakes.name:
        (wanderer.slain if killed else wanderer.spared).append(stakes.name)
    elif killed and stakes.zone is not None:
        wanderer.kills[stakes.zone] += 1
    if killed:
        wanderer.exp += stakes.exp
        notes.append(note("run.exp", exp=stakes.exp))
    return [*notes, note("run.lv", lv=wanderer.lv)] if wanderer.lv > lv else notes


async def _pay(turn: Turn, state: State) -> list[Note]:
    rewards, key, number = turn.rules.rewards, reward_key(state, state.floor), state.floor
    if not await turn.claim(key):
        return []
    team = await lineup(turn)
    if state.kind == "tower":
        coins, level = rewards.floor_coins * (10 + number) // 10 * (1 + (number % BOSS_EVERY == 0)), floor_level(number)
    else:
        coins, level = rewards.delve_coins, max(each.level for each in team)
    await wallet.move_coins(turn, coins, "floor" if state.kind == "tower" else "delve", key)
    trained = await growth.train(turn, [each.id for each in team], growth.xp_for([level]))
    return [note("growth.coins", coins=coins), *trained]


async def _rank(turn: Turn, run: Run) -> None:
    state = run.state
    if state.kind == "delve":
        score = scoring.ROOM_POINTS * state.floor + min(scoring.ROOM_POINTS - 1, round(1000 * state.health))
        await scoring.record_best(turn, scoring.delve_board(state.ruleset), state.period, score)
    elif run.ranked and state.period == turn.server.season:
        for no_loads in {False, not run.loads}:
            await scoring.record_best(
                turn, scoring.tower_board(state.ruleset, no_loads=no_loads), state.period, state.floor
            )


def _move_on(turn: Turn, run: Run, stakes: Stakes) -> list[Note]:
    state, notes = run.state, []
    was_on_route = route.on_route(state)
    if state.kind == "delve" and state.floor == DELVE_ROOMS:
        state.floor, state.over = state.floor + 1, True
        return []
    state.floor += 1
    if was_on_route:
        assert state.wanderer
        if state.floor > ROUTE_FLOORS:
            state.wanderer.ending = route.ending_of(state.wanderer, route.murder_of(run))
            notes.append(note(f"ending.{state.wanderer.ending}"))
        if state.floor > ROUTE_FLOORS or route.has_save_point(state):
            recover(state, 1)
        return notes
    recover(state, turn.rules.tower.recovery_percent / 100 + bonus(state.boons, "mending"))
    state.boon_due = stakes.boss if state.kind == "tower" else stakes.floor == DELVE_BOON_AFTER
    if state.kind == "tower" and state.floor % BOSS_EVERY == 0:
        recover(state, 1, revive=True, cure=True)
        notes.append(note("run.rested"))
    return notes
