"""What only a wanderer does between floors: stances, inns and SAVE points."""

from engine.combat.mercy.stats import inn_hp
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal, note
from engine.game.tower import merchant, mercy_route
from engine.game.tower.between_floors import change_run
from engine.game.tower.climbing import Spot, between_floors
from engine.game.tower.lobby import Lobby, lobby_of
from engine.game.tower.party import recover
from engine.game.tower.progress import keep
from engine.game.tower.snapshots import SAVE_POINT, write_save
from engine.game.tower.state import State


async def change_stance(game: Game, who: Who, spot: Spot) -> Lobby:
    """A mercy run's standing orders: fight, or calm and spare."""

    def flip(state: State) -> None:
        if state.wanderer:
            state.wanderer.stance = "spare" if state.wanderer.stance == "fight" else "fight"

    return await change_run(game, who, spot, flip)


async def stay_at_inn(game: Game, who: Who, spot: Spot) -> Lobby:
    def sleep(state: State) -> None:
        if not state.wanderer or not mercy_route.on_route(state):
            raise Refusal("stale")
        if state.wanderer.is_rested:
            raise Refusal("well_rested")
        merchant.spend(state, mercy_route.ZONES[mercy_route.zone_of(state)].inn)
        state.wanderer.hp = inn_hp(state.wanderer.lv)

    return await change_run(game, who, spot, sleep)


async def touch_save_point(game: Game, who: Who, spot: Spot) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        if not mercy_route.on_route(run.state) or not mercy_route.has_save_point(run.state):
            raise Refusal("stale")
        recover(run.state, 1)
        await keep(scope, run)
        await write_save(scope, SAVE_POINT, "", run)
        return await lobby_of(scope, run, [note("route.saved")])
