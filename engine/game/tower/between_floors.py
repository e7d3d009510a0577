"""What a player does between floors: boons, the pedlar and items."""

from collections.abc import Callable

from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.tower import boons, merchant
from engine.game.tower.climbing import Spot, between_floors
from engine.game.tower.lobby import Lobby, lobby_of
from engine.game.tower.progress import keep
from engine.game.tower.runs import store
from engine.game.tower.state import State
from engine.game.tower.styles import style_of


async def choose_boon(game: Game, who: Who, spot: Spot, boon: str) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        if not run.state.boon_due or boon not in boons.on_offer(
            scope.server.secret, run.state, style_of(run.state).boons
        ):
            raise Refusal("stale")
        run.state.boons.append(boon)
        run.state.boon_due = False
        await keep(scope, run)
        return await lobby_of(scope, run)


async def swap_squad(game: Game, who: Who, spot: Spot) -> Lobby:
    """Between the team and the squad that suits the twist. The team is back when the twist ends."""
    async with between_floors(game, who, spot) as (scope, run):
        if not (stretch := style_of(run.state).stretch(scope, run.state, run.state.floor)):
            raise Refusal("stale")
        run.state.squad_for = 0 if run.state.squad_for == stretch.first else stretch.first
        await store(scope, run)
        return await lobby_of(scope, run)


async def buy(game: Game, who: Who, spot: Spot, item: str, *, sure: bool = False) -> Lobby:
    return await change_run(game, who, spot, lambda state: merchant.purchase(state, item, sure=sure))


async def use(game: Game, who: Who, spot: Spot, item: str, *, sure: bool = False) -> Lobby:
    return await change_run(game, who, spot, lambda state: merchant.consume(state, item, sure=sure))


async def change_run(game: Game, who: Who, spot: Spot, change: Callable[[State], None]) -> Lobby:
    async with between_floors(game, who, spot) as (scope, run):
        change(run.state)
        await store(scope, run)
        return await lobby_of(scope, run)
