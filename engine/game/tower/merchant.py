"""What a run's gold buys. None of it leaves the run."""

from engine.combat.mercy import gear
from engine.game.core.messages import Refusal
from engine.game.tower import mercy_route
from engine.game.tower.floors import BOSS_EVERY
from engine.game.tower.party import recover
from engine.game.tower.state import State

SALVE, SMELLING_SALTS = "salve", "smelling_salts"
PRICES = {
    SALVE: 25,
    SMELLING_SALTS: 45,
    **gear.ITEM_PRICES,
    **{name: piece.price for name, piece in (gear.WEAPONS | gear.ARMOURS).items()},
}
PEDLAR_FLOOR = 3
"""The pedlar waits before this floor of every five."""


def for_sale(state: State) -> list[str]:
    if state.kind == "delve" or not (mercy_route.on_route(state) or state.floor % BOSS_EVERY == PEDLAR_FLOOR):
        return []
    if not state.wanderer:
        return [SALVE, SMELLING_SALTS]
    worn = (state.wanderer.weapon, state.wanderer.armour)
    return [item for item in mercy_route.ZONES[mercy_route.zone_of(state)].wares if item not in worn]


def spend(state: State, price: int) -> None:
    if state.gold < price:
        raise Refusal("too_little_gold", gold=state.gold, needed=price)
    state.gold -= price


def purchase(state: State, item: str) -> None:
    """Equipment is put on at once, in place of the old."""
    if item not in for_sale(state):
        raise Refusal("stale")
    spend(state, PRICES[item])
    if state.wanderer and item in gear.WEAPONS:
        state.wanderer.weapon = item
    elif state.wanderer and item in gear.ARMOURS:
        state.wanderer.armour = item
    elif len(state.items) < gear.BAG_SIZE:
        state.items.append(item)
    else:
        raise Refusal("bag_full", limit=gear.BAG_SIZE)


def consume(state: State, item: str) -> None:
    if item not in state.items:
        raise Refusal("stale")
    before = state.model_copy(deep=True)
    if state.wanderer:
        recover(state, gear.ITEMS[item].heal / state.wanderer.max_hp)
    else:
        recover(state, 0.5 if item == SALVE else 0.3, revive=item == SMELLING_SALTS, cure=True)
    if state == before:
        raise Refusal("no_use", item=item)
    state.items.remove(item)
