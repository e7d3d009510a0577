"""What a fought floor does to a run."""

from engine.combat.kernel import Battle
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.rankings import best_scores
from engine.game.rankings.boards import ROOM_POINTS, delve_board, tower_board
from engine.game.tower.boons import bonus
from engine.game.tower.floors import DELVE_ROOMS, Floor
from engine.game.tower.pay import pay_for_win
from engine.game.tower.records import announce_if_record
from engine.game.tower.runs import Run, run_by_id, store
from engine.game.tower.snapshots import AUTOSAVE, write_save
from engine.game.tower.stakes import Stakes
from engine.game.tower.styles import style_of


class FloorBattle(Stakes):
    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        player_id = record.participants[0].player_id
        assert player_id
        own = await scope.for_player_id(player_id)
        run = await run_by_id(own, self.run)
        live = scope.game.live.get(record.id)
        notes = await apply(own, run, self, battle, live.message_ref.channel_id if live else 0)
        await keep(own, run)
        return notes


class TowerFloor(FloorBattle):
    id = "tower"


class DelveRoom(FloorBattle):
    id = "delve"


def stakes_of(run: Run, floor: Floor, *, stray: bool = False) -> Stakes:
    kind = TowerFloor if run.state.kind == "tower" else DelveRoom
    terms = {"run": run.id, "floor": run.state.floor, "stray": stray, "twists": [each.name for each in floor.twists]}
    return kind.model_validate(floor._asdict() | terms)


async def keep(scope: PlayerScope, run: Run) -> None:
    await store(scope, run)
    if run.state.kind == "tower" and not run.state.over:
        await write_save(scope, AUTOSAVE, "", run)


async def apply(scope: PlayerScope, run: Run, stakes: Stakes, battle: Battle, channel_id: int = 0) -> list[Note]:
    """`channel_id` is where a record is announced."""
    state, outcome = run.state, battle.finish()
    style = style_of(state)
    style.take_wounds(state, battle)
    if outcome.winner != 0:
        state.over = True
        return []
    gold = round(stakes.gold * (1 + bonus(state.boons, "fortune")))
    state.gold += gold
    notes = [note("run.gold", gold=gold)] if gold else []
    notes += style.remember(state, stakes, outcome)
    if not stakes.stray:
        notes += await pay_for_win(scope, state)
        await _rank(scope, run, channel_id)
        if state.kind == "delve" and state.floor == DELVE_ROOMS:
            state.floor, state.over = state.floor + 1, True
        else:
            notes += style.move_on(scope, run, stakes)
    return notes


async def _rank(scope: PlayerScope, run: Run, channel_id: int) -> None:
    state = run.state
    if state.kind == "delve":
        score = ROOM_POINTS * state.floor + min(ROOM_POINTS - 1, round(1000 * state.health))
        await best_scores.record_best(scope, delve_board(state.ruleset), state.period, score)
    elif run.ranked and state.period == scope.server.season:
        await announce_if_record(scope, run, channel_id)
        for no_loads in {False, not run.loads}:
            await best_scores.record_best(
                scope, tower_board(state.ruleset, no_loads=no_loads), state.period, state.floor
            )
