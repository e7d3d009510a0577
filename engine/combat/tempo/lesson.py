"""tempo's guided fight: a drowsy partner that is weak to the pupil, and has only a slow wind-up."""

import dataclasses

from engine.combat.elements import Element
from engine.combat.moves import Category, Move
from engine.combat.setup import Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step, lasting, without_effects
from engine.combat.tempo.formula import effectiveness
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from engine.combat.tempo.view import GUARD, USE, CornerView, TempoView

RULES = TempoParameters(stun_seconds=9, critical_chance=0)
FIGHT_MS, READING_MS = 28_000, 5000


def set_up(gym: Gym) -> Setup:
    pupil = without_effects(gym.pupil)  # they would muddle the lesson, or cut the wind-up short
    partner = max(gym.partners, key=lambda each: min(2, effectiveness(pupil.elements[0], each.elements, RULES)))
    element = next(each for each in Element if effectiveness(each, pupil.elements, RULES) == 1)
    heavy = next((move.id for move in gym.moves if move.windup_ms and move.element is element), "scuffle")
    swing = Move(heavy, element, Category.PHYSICAL, power=45, cooldown_ms=12_000, windup_ms=6000)
    own = pupil.stats
    stats = partner.stats._replace(attack=own.defense, defense=own.attack, sp_defense=own.sp_attack)
    partner = dataclasses.replace(partner, stats=stats, moves=(swing,), orders=(0,), status="sleep", trait="")
    setup = Setup("tempo", RULES, gym.seed, (Side((pupil,)), Side((partner,))), LONGEST_MS, timeout_winner=0)
    return lasting(setup, TempoRing, FIGHT_MS)


def step(view: TempoView, now: int, presses: Presses) -> Step:
    own, foe = view.corners
    moves = [(at, int(action[1:])) for at, action in presses if action[0] == USE]
    if not moves:
        return Step("moves", holds=True)
    read_by = moves[0][0] + READING_MS
    if now < read_by:
        return Step("queued")
    strong = [index for index, each in enumerate(own.moves) if each.move.power and each.edge > 1]
    if not any(at >= read_by and (index in strong or not strong) for at, index in moves):
        # A move that is already queued cannot be pressed again, so the clock runs until it has gone.
        # Nor can one that is winding up, whose button is the feint.
        hidden = bool(strong) and all(own.moves[index].move is own.winding for index in strong)
        return Step("elements" if strong else "no_elements", holds=not (own.queued or hidden))
    guards = [at for at, action in presses if action == GUARD and at >= 1000 * view.rules.stun_seconds]
    if not foe.winding:
        return Step("finish" if guards else "watch")
    key = _against_windup(own, foe.lands_in)
    if guards and guards[0] < now + foe.lands_in - foe.winding.windup_ms:  # the last step is behind the pupil
        return Step(f"{key}_again")
    if key == "windup":
        return Step(key, holds=not guards, held_key="windup_held")
    return Step(key, figures={"seconds": view.rules.guard_pause_seconds})


def _against_windup(own: CornerView, lands_in: int) -> str:
    if own.guard_left > lands_in or own.braced:
        return "guarded"
    return "windup" if own.guard_in <= lands_in else "no_guard"
