"""What a fought floor does to a run, and what it pays."""

from pydantic import BaseModel

from engine.combat.kernel import Battle
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.creatures import growth
from engine.game.creatures.ownership import lineup
from engine.game.economy import wallet
from engine.game.rankings import best_scores
from engine.game.tower import mercy_route
from engine.game.tower.boons import bonus
from engine.game.tower.floors import BOSS_EVERY, DELVE_ROOMS, ROUTE_FLOORS, Floor, delve_room, floor_level, tower_floor
from engine.game.tower.party import recover, take_wounds
from engine.game.tower.runs import Run, run_by_id, store
from engine.game.tower.snapshots import AUTOSAVE, write_save
from engine.game.tower.state import State, Wanderer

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
    return (
        mercy_route.route_floor(scope, run, stray=stray)
        if mercy_route.on_route(run.state)
        else tower_floor(scope, run.state)
    )


def stakes_of(run: Run, floor: Floor, *, stray: bool = False) -> Stakes:
    return Stakes.model_validate({**floor._asdict(), "run": run.id, "floor": run.state.floor, "stray": stray})


def reward_key(state: State, floor: int) -> str:
    """A floor pays once a season under each ruleset; a delve's room, once a day."""
    return f"floor:{state.period}:{state.ruleset}:{floor}" if state.kind == "tower" else f"room:{state.period}:{floor}"


async def settle(scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
    stakes, player_id = Stakes.model_validate(record.context), record.seats[0].player_id
    assert player_id
    own = await scope.for_player_id(player_id)
    run = await run_by_id(own, stakes.run)
    notes = await apply(own, run, stakes, battle)
    await keep(own, run)
    return notes


async def keep(scope: PlayerScope, run: Run) -> None:
    await store(scope, run)
    if run.state.kind == "tower" and not run.state.over:
        await write_save(scope, AUTOSAVE, "", run)


async def apply(scope: PlayerScope, run: Run, stakes: Stakes, battle: Battle) -> list[Note]:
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
        notes += await _pay(scope, state)
        await _rank(scope, run)
        notes += _move_on(scope, run, stakes)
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


async def _pay(scope: PlayerScope, state: State) -> list[Note]:
    rewards, key, number = scope.rules.rewards, reward_key(state, state.floor), state.floor
    if not await scope.claim(key):
        return []
    team = await lineup(scope)
    if state.kind == "tower":
        coins, level = rewards.floor_coins * (10 + number) // 10 * (1 + (number % BOSS_EVERY == 0)), floor_level(number)
    else:
        coins, level = rewards.delve_coins, max(each.level for each in team)
    await wallet.move_coins(scope, coins, "floor" if state.kind == "tower" else "delve", key)
    trained = await growth.train(scope, [each.id for each in team], growth.xp_for([level]))
    return [note("growth.coins", coins=coins), *trained]


async def _rank(scope: PlayerScope, run: Run) -> None:
    state = run.state
    if state.kind == "delve":
        score = best_scores.ROOM_POINTS * state.floor + min(best_scores.ROOM_POINTS - 1, round(1000 * state.health))
        await best_scores.record_best(scope, best_scores.delve_board(state.ruleset), state.period, score)
    elif run.ranked and state.period == scope.server.season:
        for no_loads in {False, not run.loads}:
            await best_scores.record_best(
                scope, best_scores.tower_board(state.ruleset, no_loads=no_loads), state.period, state.floor
            )


def _move_on(scope: PlayerScope, run: Run, stakes: Stakes) -> list[Note]:
    state, notes = run.state, []
    was_on_route = mercy_route.on_route(state)
    if state.kind == "delve" and state.floor == DELVE_ROOMS:
        state.floor, state.over = state.floor + 1, True
        return []
    state.floor += 1
    if was_on_route:
        assert state.wanderer
        if state.floor > ROUTE_FLOORS:
            state.wanderer.ending = mercy_route.ending_of(state.wanderer, mercy_route.murder_of(run))
            notes.append(note(f"ending.{state.wanderer.ending}"))
        if state.floor > ROUTE_FLOORS or mercy_route.has_save_point(state):
            recover(state, 1)
        return notes
    recover(state, scope.rules.tower.recovery_percent / 100 + bonus(state.boons, "mending"))
    state.boon_due = stakes.boss if state.kind == "tower" else stakes.floor == DELVE_BOON_AFTER
    if state.kind == "tower" and state.floor % BOSS_EVERY == 0:
        recover(state, 1, revive=True, cure=True)
        notes.append(note("run.rested"))
    return notes
