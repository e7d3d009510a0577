"""Ways to play tempo that fit in a sentence. None should rival `skilled`."""

from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.interface import Policy
from engine.combat.setup import Side
from engine.combat.tempo.matchups import odds
from engine.combat.tempo.view import FEINT, FIRST_SIGHT_MS, GUARD, SWITCH, USE, CornerView, TempoView


def guard(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Guard at each wind-up that a guard can meet."""
    return (GUARD,) if view.can_guard(side) else ()


def turtle(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Guard whenever the guard is ready."""
    own = view.corners[side]
    return () if own.guard_in or own.braced or own.queued else (GUARD,)


def feint(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Feint whenever the foe could guard."""
    return (FEINT,) if view.can_bait(side) else ()


def heaviest(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Use the ready move with the most power against this foe."""
    own = view.corners[side]
    ready = {index: move.total_power * edge for index, (move, wait, edge) in enumerate(own.moves) if not wait}
    return (f"{USE}{max(ready, key=ready.__getitem__)}",) if any(ready.values()) and not own.queued else ()


def switch(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Switch to the best match-up."""
    own, foe = view.corners[side], view.corners[1 - side]
    if own.switch_in or own.queued:
        return ()
    standing = (index for index, each in enumerate(own.team) if each.hp)
    best = max(standing, key=lambda index: odds(team.fighters[index], foe.team[foe.active].elements, view.rules))
    return () if best == own.active else (f"{SWITCH}{best}",)


def stall(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """When ahead, guard and switch to the healthiest whenever possible; else guard at each wind-up."""
    own = view.corners[side]
    if health(own) <= health(view.corners[1 - side]):
        return guard(view, side, team, dice)
    healthiest = max(range(len(own.team)), key=lambda index: own.team[index].hp)
    if healthiest != own.active and not (own.switch_in or own.queued):
        return (f"{SWITCH}{healthiest}",)
    return turtle(view, side, team, dice)


def guard_and_feint(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Guard and feint at every chance."""
    return (*guard(view, side, team, dice), *feint(view, side, team, dice))


def guard_and_switch(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Switch to the best match-up, and guard at each wind-up."""
    return switch(view, side, team, dice) or guard(view, side, team, dice)


def every_other(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Switch to the best match-up, and guard at every other wind-up."""
    rests = any(view.corners[side].guards.latest[-1:])
    return (switch if rests else guard_and_switch)(view, side, team, dice)


def gamble(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Guard or feint at one wind-up in four, by chance: there is no habit to read."""
    due = {GUARD: view.corners[1 - side].lands_in, FEINT: view.corners[side].lands_in}
    return [each for each in guard_and_feint(view, side, team, dice) if due[each] > FIRST_SIGHT_MS and dice() < 0.25]


def wary(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    """Guard at each wind-up unless the foe has feinted lately."""
    return () if view.corners[1 - side].feints.times else guard(view, side, team, dice)


def health(corner: CornerView) -> float:
    return sum(each.hp / each.max_hp for each in corner.team) / len(corner.team)


ONE_LINERS: dict[str, Policy[TempoView]] = {
    each.__name__: each
    for each in (
        *(guard, turtle, feint, heaviest, switch, stall),
        *(guard_and_feint, guard_and_switch, every_other, gamble, wary),
    )
}
