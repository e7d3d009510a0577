"""Who climbs, and in what shape."""

import dataclasses
from collections.abc import Sequence

from engine.combat.kernel import Battle
from engine.combat.setup import Setup, Side
from engine.game.battles import store
from engine.game.core.context import PlayerScope
from engine.game.core.live_battles import Seat
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature
from engine.game.tower.boons import bless, hex_monster
from engine.game.tower.floors import Floor
from engine.game.tower.mercy_route import on_route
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


def floor_setup(scope: PlayerScope, state: State, members: Sequence[Creature], floor: Floor) -> tuple[Seat, Setup]:
    muster(state, members)
    seat, side = store.entrant(scope, members, duel=state.kind == "delve")
    fighters = tuple(
        dataclasses.replace(bless(fighter, state.boons), health=place.health, status=place.status)
        for fighter, place in zip(side.fighters, state.party, strict=False)
    )
    if not any(fighter.health for fighter in fighters):
        raise Refusal("nobody_standing")
    own = Side(fighters, state.wanderer.soul(state.items).kit() if state.wanderer else {})
    foes = Side(floor.foes, hex_monster(floor.monster, state.boons).kit() if floor.monster else {}, wild=True)
    setup = scope.rules.setup(state.ruleset, scope.game.new_seed(), (own, foes), timeout_winner=1)
    limit = setup.time_cap_ms if on_route(state) else min(setup.time_cap_ms, 1000 * scope.rules.tower.floor_seconds)
    return seat, dataclasses.replace(setup, time_cap_ms=limit)


def take_wounds(state: State, battle: Battle) -> None:
    vitals = battle.vitals(0)
    if state.wanderer:
        state.wanderer.hp, state.items = vitals[0].hp, list(battle.view().parties[0].items)
        return
    for place, each in zip(state.party, vitals, strict=False):
        place.health, place.status = each.hp / each.max_hp, each.status if each.hp else ""


def recover(state: State, share: float, *, revive: bool = False, cure: bool = False) -> None:
    if wanderer := state.wanderer:
        wanderer.hp = max(wanderer.hp, min(wanderer.max_hp, wanderer.hp + round(share * wanderer.max_hp)))
    for place in state.party:
        if place.health or revive:
            place.health = min(1.0, place.health + share)
        if cure:
            place.status = ""
