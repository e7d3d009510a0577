"""tempo's guided fight: a drowsy partner that is weak to the pupil, and has only a slow wind-up."""

import dataclasses
from bisect import bisect_right

from engine.combat.elements import Element
from engine.combat.moves import SCUFFLE, Category, Move
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step, lasting, without_effects
from engine.combat.tempo.formula import damage, effectiveness, move_power
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from engine.combat.tempo.view import GUARD, USE, CornerView, TempoView

RULES = TempoParameters(stun_seconds=9, critical_chance=0)
FIGHT_MS, READING_MS = 36_000, 4000
BLOW_SHARE = 0.33
"""Of the pupil's HP, at most. Three blows fit in the lesson, so it cannot be lost."""
MOVES_ONLY = (USE,)


def set_up(gym: Gym) -> Setup:
    # Effects would muddle the lesson or cut the blow short, and a wind-up of the pupil's would bring out the feint.
    attacks = [dataclasses.replace(each, windup_ms=0) for each in gym.pupil.moves if each.power] or [SCUFFLE]
    pupil = without_effects(dataclasses.replace(gym.pupil, moves=(*attacks,), orders=(*range(len(attacks)),)))
    partner = max(gym.partners, key=lambda each: min(2, effectiveness(pupil.elements[0], each.elements, RULES)))
    element = next(each for each in Element if effectiveness(each, pupil.elements, RULES) == 1)
    heavy = next((move.id for move in gym.moves if move.windup_ms and move.element is element), "scuffle")
    swing = Move(heavy, element, Category.PHYSICAL, power=1, cooldown_ms=16_000, windup_ms=6000)
    swing = _worth_guarding(swing, pupil, RULES.stab if element in partner.elements else 1)
    own = pupil.stats
    stats = partner.stats._replace(attack=own.defense, defense=own.attack, sp_defense=own.sp_attack)
    partner = dataclasses.replace(partner, stats=stats, moves=(swing,), orders=(0,), status="sleep", trait="")
    setup = Setup("tempo", RULES, gym.seed, (Side((pupil,)), Side((partner,))), LONGEST_MS, timeout_winner=0)
    return lasting(setup, TempoRing, FIGHT_MS)


def _worth_guarding(swing: Move, pupil: Fighter, stab: float) -> Move:
    """At the highest power that keeps to its share."""

    def worst(power: int) -> int:
        boosted = move_power(dataclasses.replace(swing, power=power), RULES)
        return damage((pupil.level, boosted, 1, 1, stab, 1, 1, 1), 1, RULES.damage_scale)

    return dataclasses.replace(swing, power=bisect_right(range(1, 4096), BLOW_SHARE * pupil.stats.hp, key=worst) or 1)


def step(view: TempoView, now: int, presses: Presses) -> Step:
    """Once the partner wakes, its blow comes first, however far the pupil has got."""
    own, foe = view.corners
    guards = [at for at, action in presses if action == GUARD and at >= 1000 * view.rules.stun_seconds]
    if not foe.winding:
        if foe.held_for:
            return _while_it_sleeps(own, now, presses)
        return Step("finish" if guards else "watch")
    key = _against_windup(own, foe.lands_in)
    if guards and guards[0] < now + foe.lands_in - foe.winding.windup_ms:  # the last step is behind the pupil
        return Step(f"{key}_again")
    if key == "windup":
        return Step(key, holds=not guards, held_key="windup_held")
    return Step(key, figures={"seconds": view.rules.guard_pause_seconds})


def _while_it_sleeps(own: CornerView, now: int, presses: Presses) -> Step:
    moves = [(at, int(action[1:])) for at, action in presses if action[0] == USE]
    if not moves:
        return Step("moves", holds=True, shows=MOVES_ONLY)
    read_by = moves[0][0] + READING_MS
    if now < read_by:
        return Step("queued", shows=MOVES_ONLY)
    if not (strong := [index for index, each in enumerate(own.moves) if each.edge > 1]):
        return Step("no_elements", shows=MOVES_ONLY)
    if any(at >= read_by and index in strong for at, index in moves):
        return Step("watch", shows=MOVES_ONLY)
    if own.queued:  # it cannot be pressed again, so the clock runs until it has gone
        return Step("elements_queued", shows=MOVES_ONLY)
    return Step("elements", holds=True, shows=MOVES_ONLY)


def _against_windup(own: CornerView, lands_in: int) -> str:
    if own.guard_left > lands_in or own.braced:
        return "guarded"
    return "windup" if own.guard_in <= lands_in else "no_guard"
