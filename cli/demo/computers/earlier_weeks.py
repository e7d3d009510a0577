"""Invented totals for the weeks before the demo, so that `/arena activity` has something to chart."""

import random

from cli.demo.world import World
from engine.game.core import activity
from engine.game.core.activity import Steps

PLAYERS = ((4, 0), (3, 3), (1, 5), (4, 4), (2, 7), (3, 7), (2, 9), (0, 6))
"""New and returning, from the oldest week to this one."""
A_PLAYER_A_DAY = {
    "captures": 2.5,
    "duels:tempo": 0.5,
    "duels:formation": 0.3,
    "duels:mercy": 0.15,
    "made:daily": 45,
    "made:capture": 25,
    "made:quest": 15,
    "spent:shop": 40,
    "spent:cosmetic": 12,
}
STAYED = Steps.CAUGHT | Steps.DUELLED | Steps.CAME_BACK
JOURNEYS = (STAYED, STAYED, Steps.CAUGHT, STAYED, Steps.CAUGHT | Steps.CAME_BACK, Steps.CAUGHT, Steps.STARTED)


async def invent_earlier_weeks(world: World) -> None:
    dice = random.Random(0)
    async with world.game.scope(world.guild.id, write=True) as scope:
        today = activity.local_day(scope)
        for week, (new, returning) in enumerate(PLAYERS):
            monday = activity.monday_of(today) - 7 * (len(PLAYERS) - 1 - week)
            days, players = range(monday, min(monday + 7, today)), new + returning
            if not days:
                break
            for key, rate in A_PLAYER_A_DAY.items():
                await activity.add(scope, {(day, key): round(players * rate * dice.uniform(0.5, 1.5)) for day in days})
            for place in range(players):
                day, journey = dice.choice(days[:5]), JOURNEYS[(week + place) % len(JOURNEYS)]
                kind = f"{activity.NEWCOMERS}:{journey.value}" if place < new else activity.RETURNING
                await activity.add(scope, {(day, activity.ACTIVE): 1, (day, kind): 1})
