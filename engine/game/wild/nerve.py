"""A wild creature that the team would beat on standing orders gives up once its nerve is gone.

Who wins is settled before the first press, so steering buys time and nothing else, and can cost nothing.
"""

from dataclasses import replace

from engine.combat.kernel import FORFEIT, Battle
from engine.combat.setup import Setup
from engine.combat.simulation import FRAME_MS, play
from engine.game.core.live_battles import RECENT_EVENTS

PLAYER, WILD = 0, 1
"""Seats, and sides."""
SHAKE = 0.25
"""What an order takes. One counts in each frame, so that hammering a button does no good."""
FIRST_FOE_HEALTH = (1.0, 0.7, 0.4)


def is_outmatched(setup: Setup) -> bool:
    return play(setup).finish().winner == PLAYER


def gentle(setup: Setup) -> Setup:
    """For a newcomer: the wild creature comes tired, if that is what it takes."""
    team, wild = setup.sides
    for health in FIRST_FOE_HEALTH:
        setup = replace(setup, sides=(team, replace(wild, fighters=(replace(wild.fighters[0], health=health),))))
        if is_outmatched(setup):
            break
    return setup


def left(battle: Battle) -> float:
    """From 1 to 0. Wounds wear it down, and so do orders."""
    orders = len({each.at // FRAME_MS for each in battle.commands if each.seat == PLAYER})
    return max(0.0, battle.health(WILD) - SHAKE * orders)


def referee(battle: Battle) -> Battle:
    """It gives up with no nerve left, or else just before the blow that would have beaten the team."""
    if not (outcome := battle.outcome):
        if not left(battle):
            battle.submit(WILD, FORFEIT)
    elif outcome.winner != PLAYER and outcome.reason != FORFEIT:
        earlier = [each for each in battle.commands if each.at < outcome.at]
        battle = Battle.replay(battle.setup, earlier, outcome.at - 1, keep=RECENT_EVENTS)
        battle.submit(WILD, FORFEIT)
    return battle
