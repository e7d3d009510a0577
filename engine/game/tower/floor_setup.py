"""The battle that a floor is."""

import dataclasses
from collections.abc import Sequence

from engine.combat.setup import Setup, Side
from engine.content.rules.model import SOLO_SECONDS
from engine.game.battles.entrants import entrant
from engine.game.core.context import PlayerScope
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature
from engine.game.tower.boons import bless
from engine.game.tower.floors import Floor
from engine.game.tower.party import muster
from engine.game.tower.state import State
from engine.game.tower.styles import style_of
from engine.game.tower.twists import as_climber


def floor_setup(
    scope: PlayerScope, state: State, members: Sequence[Creature], floor: Floor
) -> tuple[Participant, Setup]:
    muster(state, members)
    participant, side = entrant(scope, members, duel=state.kind == "delve")
    twisted = (as_climber(floor.twists, each.species, own) for each, own in zip(members, side.fighters, strict=True))
    fighters = tuple(
        dataclasses.replace(bless(fighter, state.boons), health=place.health, status=place.status)
        for fighter, place in zip(twisted, state.party, strict=False)
    )
    if not any(fighter.health for fighter in fighters):
        raise Refusal("nobody_standing")
    style = style_of(state)
    own_kit, foe_kit = style.kits(state, floor)
    own, foes = Side(fighters, own_kit), Side(floor.foes, foe_kit, wild=True)
    seconds = scope.rules.tower.floor_seconds if style.is_hurried(state) else SOLO_SECONDS
    setup = scope.rules.solo_setup(state.ruleset, scope.game.new_seed(), (own, foes), seconds)
    changed = {name: value for twist in floor.twists for name, value in twist.parameters.items()}
    return participant, dataclasses.replace(setup, parameters=setup.parameters.model_copy(update=changed))
