"""What a run's gold buys. None of it leaves the run."""

from engine.game.core.messages import Refusal
from engine.game.tower.state import BAG_SIZE, State
from engine.game.tower.styles import style_of


class Wasteful(Refusal):
    """It would lose something, so the player is asked first. `lost` is the piece that goes, or the item itself."""

    def __init__(self, item: str, lost: str) -> None:
        super().__init__("wasteful", item=lost)
        self.item, self.lost = item, lost


def spend(state: State, price: int) -> None:
    if state.gold < price:
        raise Refusal("too_little_gold", gold=state.gold, needed=price)
    state.gold -= price


def purchase(state: State, item: str, *, sure: bool) -> None:
    """Equipment is put on at once, in place of the old."""
    style = style_of(state)
    if item not in (wares := style.wares(state)):
        raise Refusal("stale")
    spend(state, wares[item])
    if not sure and (worn := style.better_worn(state, item)):
        raise Wasteful(item, worn)
    if style.equip(state, item):
        return
    if len(state.items) >= BAG_SIZE:
        raise Refusal("bag_full", limit=BAG_SIZE)
    state.items.append(item)


def consume(state: State, item: str, *, sure: bool) -> None:
    if item not in state.items:
        raise Refusal("stale")
    before = state.model_copy(deep=True)
    style_of(state).use(state, item)
    if state == before:
        raise Refusal("no_use", item=item)
    if not sure and style_of(state).is_for_battle(item):
        raise Wasteful(item, item)
    state.items.remove(item)
