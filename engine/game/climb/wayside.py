"""What a player does between floors: boons, the pedlar, items, inns and SAVE points."""

from collections.abc import Callable

from engine.combat.mercy.stats import inn_hp
from engine.game.climb import boons, route, wares
from engine.game.climb.climbing import Spot, between_floors
from engine.game.climb.lobby import Lobby, lobby_of
from engine.game.climb.party import recover
from engine.game.climb.progress import keep
from engine.game.climb.runs import store
from engine.game.climb.state import State
from engine.game.game import Game, Who
from engine.game.notes import Refusal, note


async def choose_boon(game: Game, who: Who, spot: Spot, boon: str) -> Lobby:
    async with between_floors(game, who, spot) as (turn, run):
        if not run.state.boon_due or boon not in boons.on_offer(turn.server.secret, run.state):
            raise Refusal("stale")
        run.state.boons.append(boon)
        run.state.boon_due = False
        await keep(turn, run)
        return await lobby_of(turn, run)


async def buy(game: Game, who: Who, spot: Spot, item: str) -> Lobby:
    return await _change(game, who, spot, lambda state: wares.purchase(state, item))


async def use(game: Game, who: Who, spot: Spot, item: str) -> Lobby:
    return await _change(game, who, spot, lambda state: wares.consume(state, item))


async def change_stance(game: Game, who: Who, spot: Spot) -> Lobby:
    """A mercy run's standing orders: fight, or calm and spare."""

    def flip(state: State) -> None:
        if state.wanderer:
            state.wanderer.stance = "spare" if state.wanderer.stance == "fight" else "fight"

    return await _change(game, who, spot, flip)


async def stay_at_inn(game: Game, who: Who, spot: Spot) -> Lobby:
    def sleep(state: State) -> None:
        if not state.wanderer or not route.on_route(state):
            raise Refusal("stale")
        wares.spend(state, route.ZONES[route.zone_of(state)].inn)
        state.wanderer.hp = inn_hp(state.wanderer.lv)

    return await _change(game, who, spot, sleep)


async def touch_save_point(game: Game, who: Who, spot: Spot) -> Lobby:
    async with between_floors(game, who, spot) as (turn, run):
        if not route.on_route(run.state) or not route.has_save_point(run.state):
            raise Refusal("stale")
        recover(run.state, 1)
        await keep(turn, run)
        return await lobby_of(turn, run, [note("route.saved")])


async def _change(game: Game, who: Who, spot: Spot, change: Callable[[State], None]) -> Lobby:
    async with between_floors(game, who, spot) as (turn, run):
        change(run.state)
        await store(turn, run)
        return await lobby_of(turn, run)
