"""What a player does between floors: boons, the pedlar, items, inns and SAVE points."""

from collections.abc import Callable

from engine.combat.mercy.stats import inn_hp
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal, note
from engine.game.tower import boons, merchant, mercy_route
from engine.game.tower.climbing import Spot, between_floors
from engine.game.tower.lobby import Lobby, lobby_of
from engine.game.tower.party import recover
from engine.game.tower.progress import keep
from engine.game.tower.runs import store
from engine.game.tower.state import State


async def choose_boon(game: Game, who: Who, spot: Spot, boon: str) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        if not run.state.boon_due or boon not in boons.on_offer(scope.server.secret, run.state):
            raise Refusal("stale")
        run.state.boons.append(boon)
        run.state.boon_due = False
        await keep(scope, run)
        return await lobby_of(scope, run)


async def buy(game: Game, who: Who, spot: Spot, item: str) -> Lobby:
    return await _change(game, who, spot, lambda state: merchant.purchase(state, item))


async def use(game: Game, who: Who, spot: Spot, item: str) -> Lobby:
    return await _change(game, who, spot, lambda state: merchant.consume(state, item))


async def change_stance(game: Game, who: Who, spot: Spot) -> Lobby:
    """A mercy run's standing orders: fight, or calm and spare."""

    def flip(state: State) -> None:
        if state.wanderer:
            state.wanderer.stance = "spare" if state.wanderer.stance == "fight" else "fight"

    return await _change(game, who, spot, flip)


async def stay_at_inn(game: Game, who: Who, spot: Spot) -> Lobby:
    def sleep(state: State) -> None:
        if not state.wanderer or not mercy_route.on_route(state):
            raise Refusal("stale")
        merchant.spend(state, mercy_route.ZONES[mercy_route.zone_of(state)].inn)
        state.wanderer.hp = inn_hp(state.wanderer.lv)

    return await _change(game, who, spot, sleep)


async def touch_save_point(game: Game, who: Who, spot: Spot) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        if not mercy_route.on_route(run.state) or not mercy_route.has_save_point(run.state):
            raise Refusal("stale")
        recover(run.state, 1)
        await keep(scope, run)
        return await lobby_of(scope, run, [note("route.saved")])


async def _change(game: Game, who: Who, spot: Spot, change: Callable[[State], None]) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        change(run.state)
        await store(scope, run)
        return await lobby_of(scope, run)
