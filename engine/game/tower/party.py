"""Who climbs, and in what shape."""

from collections.abc import Sequence

from engine.game.creatures.ownership import Creature
from engine.game.tower.state import Place, State


def muster(state: State, members: Sequence[Creature]) -> None:
    """Line the party up with the team. The team may change between floors, but changing it heals nobody."""
    ids = [member.id for member in members]
    held = {place.creature_id: place for place in state.party}
    vacant = sorted((place for place in state.party if place.creature_id not in ids), key=lambda place: place.health)
    places = [held.get(each) or (vacant.pop() if vacant else Place(creature_id=each)) for each in ids]
    for place, creature_id in zip(places, ids, strict=True):
        place.creature_id = creature_id
    state.party = places + vacant


def recover(state: State, share: float, *, revive: bool = False, cure: bool = False) -> None:
    if wanderer := state.wanderer:
        wanderer.hp = max(wanderer.hp, min(wanderer.max_hp, wanderer.hp + round(share * wanderer.max_hp)))
    for place in state.party:
        if place.health or revive:
            place.health = min(1.0, place.health + share)
        if cure:
            place.status = ""
