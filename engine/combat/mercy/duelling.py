"""The skilled pick in a duel: weigh each pick against each of the foe's, lean on its habits, and mix the best."""

from math import exp
from operator import mul
from typing import NamedTuple

from engine.combat.dice import Dice, weighted
from engine.combat.habits import SLIP, foresee
from engine.combat.mercy.answers import breaks, calm_under_fire
from engine.combat.mercy.gear import ITEMS
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.stats import aim_for, damage_taken
from engine.combat.mercy.view import ACT, FIGHT, ITEM, SPARE, PartyView
from engine.combat.mercy.volleys import LANES, danger, safest, within

ROUNDS = 8
"""Of "if I do that, they do this"."""
SHARPNESS = 70
TRUST = (0.4, 0.6, 0.7, 0.8)
"""How far the foe is taken to follow its habits, by how many of its picks are on show."""
DARING, CAUTION = 3.5, 2
"""The log-odds that a foe's habits give a lane for suiting its deed, and take from it for each hit."""
MIDDLE = 1
"""And for a FIGHT from off the edge, which reaches more lanes."""
USUAL_FIGHTS = 0.5
TEMPTED = 1.7
"""How many times less often a foe FIGHTs when it first can spare."""
MERCY_COSTS = 12
"""In HP: about what the exchange that MERCY takes is worth, with the risk of its being broken."""
EDGE_COSTS = 0.5
"""In HP, for each lane from the middle, where more is in reach."""
HP_WORTH = 0.1
"""HP counts for a little even when the mercy meter is the nearer danger."""


class _Option(NamedTuple):
    lane: int
    deed: str
    toll: float
    """The HP that the lane's volley takes, less what the deed heals."""


def choose(rules: MercyParameters, own: PartyView, foe: PartyView, dice: Dice) -> tuple[int, str]:
    meals = [item for item in dict.fromkeys(own.items) if 0 < ITEMS[item].heal <= own.max_hp - own.hp]
    mine, theirs = _options(own, foe, meals), _options(foe, own, [])
    rows = _outlooks(rules, own, foe, mine, theirs)
    columns = list(zip(*rows, strict=True))
    habit, trust = _habit(rules, own, foe, theirs), TRUST[len(foe.picks)]
    plan, guess = [0.0] * len(mine), habit
    for done in range(1, ROUNDS + 1):
        reply = _favouring([sum(map(mul, row, guess)) for row in rows])
        plan = [old + (new - old) * 2 / (done + 1) for old, new in zip(plan, reply, strict=True)]
        counter = _favouring([-sum(map(mul, column, plan)) for column in columns])
        guess = [
            old + (trust * usual + (1 - trust) * new - old) * 2 / (done + 2)
            for old, usual, new in zip(guess, habit, counter, strict=True)
        ]
    return weighted(dice, mine, plan)[:2]


def _options(own: PartyView, foe: PartyView, meals: list[str]) -> list[_Option]:
    sting, options = damage_taken(foe.attack, own.hp, own.df), []
    for lane in within(own.lane, own.reach):
        toll = sting * danger(own.incoming, lane) + EDGE_COSTS * abs(lane - LANES // 2)
        options += [_Option(lane, FIGHT, toll), _Option(lane, SPARE if foe.gap < 0 else ACT + foe.wants, toll)]
        options += [_Option(lane, ITEM + meal, toll - ITEMS[meal].heal) for meal in meals]
    return options


def _outlooks(
    rules: MercyParameters, own: PartyView, foe: PartyView, mine: list[_Option], theirs: list[_Option]
) -> list[list[float]]:
    """How each pair of picks leaves the duel, from −1, lost, to 1, won."""
    aims = [aim_for(distance, rules.best_aim) for distance in range(LANES)]
    lead = (own.hp > foe.hp) - (own.hp < foe.hp)

    def outlook(a: _Option, b: _Option) -> float:
        distance = abs(a.lane - b.lane)
        dealt = (own.at - foe.df + 1) * aims[distance] if a.deed == FIGHT else 0
        taken = (foe.at - own.df + 1) * aims[distance] if b.deed == FIGHT else 0
        wins, loses = dealt >= foe.hp, taken >= own.hp
        if not (wins or loses or (FIGHT in (a.deed, b.deed) and breaks(distance, rules))):
            wins, loses = a.deed == SPARE, b.deed == SPARE
        if not (wins or loses):
            wins, loses = dealt + b.toll >= foe.hp, taken + a.toll >= own.hp
        if wins or loses:
            return lead if wins and loses else wins - loses
        to_win = _distance_to_defeat(foe, dealt + b.toll, _calm(rules, foe, a, b))
        to_lose = _distance_to_defeat(own, taken + a.toll, _calm(rules, own, b, a))
        return (to_lose - to_win) / (to_lose + to_win)

    return [[outlook(a, b) for b in theirs] for a in mine]


def _calm(rules: MercyParameters, target: PartyView, pick: _Option, answer: _Option) -> int:
    if not pick.deed.startswith(ACT):
        return 0
    return calm_under_fire(target.calm, abs(pick.lane - answer.lane), rules) if answer.deed == FIGHT else target.calm


def _distance_to_defeat(party: PartyView, lost: float, calmed: int) -> float:
    hp = party.hp - lost
    return min(hp, max(0, party.gap + 1 - lost - calmed) + MERCY_COSTS) + HP_WORTH * hp


def _habit(rules: MercyParameters, own: PartyView, foe: PartyView, options: list[_Option]) -> list[float]:
    """The odds of each of the foe's picks, if it goes on as it has.

    A foe who has left its safest lane is taken to have a reason: to FIGHT near one's own safest lane, or to do
    anything else far from it. One who has passed up a chance to spare is expected to FIGHT on.
    """
    past = tuple(pick.deed == FIGHT for pick in foe.picks)
    fights = foresee(past, USUAL_FIGHTS)
    if past and own.gap < 0:
        fights = 1 - SLIP if past[-1] and own.mercy_before == 1 else fights / TEMPTED
    daring = DARING if any(pick.daring for pick in foe.picks) else DARING / (1 + len(past)) ** 2
    refuge = safest(own.incoming, own.lane, own.reach)[0]
    odds: dict[tuple[int, bool], float] = {}
    for fighting, share in ((True, fights), (False, 1 - fights)):
        lanes = {
            lane: exp(
                daring * (breaks(abs(lane - refuge), rules) == fighting)
                + MIDDLE * (fighting and 0 < lane < LANES - 1)
                - CAUTION * danger(foe.incoming, lane)
            )
            for lane in within(foe.lane, foe.reach)
        }
        odds |= {(lane, fighting): share * weight / sum(lanes.values()) for lane, weight in lanes.items()}
    return [odds[each.lane, each.deed == FIGHT] for each in options]


def _favouring(worths: list[float]) -> list[float]:
    """Odds that lean hard towards the best, but keep close seconds in play."""
    weights = [exp(SHARPNESS * worth) for worth in worths]
    total = sum(weights)
    return [weight / total for weight in weights]
