"""The guided fight: a drowsy sparring partner that is weak to the player's lead, and cannot win."""

import dataclasses
from collections.abc import Collection

from engine.combat.elements import Element
from engine.combat.moves import Category, Move
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.combat.tempo.formula import effectiveness
from engine.combat.tempo.parameters import TempoParameters
from engine.content.pack.model import Pack
from engine.game.battles import store
from engine.game.battles.entrants import entrant
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import BattleKind, LiveBattle, MessageRef, Participant
from engine.game.creatures.ownership import lineup

NAP_SECONDS = 15
LONGEST_SECONDS = 75
RULES = TempoParameters(stun_seconds=NAP_SECONDS, guard_seconds=7)
"""The same on every server, because the coaching describes them."""


class Tutorial(BattleKind):
    id = "lesson"


async def begin(game: Game, who: Who, message_ref: MessageRef) -> LiveBattle:
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        participant, side = entrant(scope, (await lineup(scope))[:1])
        # Side effects would muddle the lesson, or cut the partner's wind-up short.
        pupil = side.fighters[0]
        pupil = dataclasses.replace(pupil, moves=tuple(dataclasses.replace(move, effects=()) for move in pupil.moves))
        partner = _partner(game.pack, pupil, scope.rules.battle.banned_species)
        sides = (Side((pupil,)), Side((partner,), wild=True))
        setup = Setup("tempo", RULES, game.new_seed(), sides, 1000 * LONGEST_SECONDS, timeout_winner=0)
        return await store.start(scope, Tutorial(), setup, (participant, Participant()), message_ref)


def _partner(pack: Pack, pupil: Fighter, banned: Collection[str]) -> Fighter:
    """A first form if one is allowed, and a banned species only if all are."""
    young = [each for each in pack.first_forms if each.id not in banned]
    choices = young or [each for each in pack.species.values() if each.id not in banned] or pack.first_forms
    species = max(choices, key=lambda each: min(2, effectiveness(pupil.elements[0], each.elements, RULES)))
    element = next(each for each in Element if effectiveness(each, pupil.elements, RULES) == 1)
    heavy = next((move.id for move in pack.moves.values() if move.windup_ms and move.element is element), "scuffle")
    swing = Move(heavy, element, Category.PHYSICAL, power=80, cooldown_ms=12_000, windup_ms=6000)
    partner = pack.fighter(species, pupil.level, AVERAGE_ROLLS)
    stats = partner.stats._replace(hp=4 * pupil.stats.hp, defense=pupil.stats.attack, sp_defense=pupil.stats.sp_attack)
    return dataclasses.replace(partner, stats=stats, moves=(swing,), orders=(0,), status="sleep")
