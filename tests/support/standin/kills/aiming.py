"""Brings about the work that a kill is aimed at: by the admin's hand, or by a deadline."""

import random

from tests.support.standin.kills import deadlines
from tests.support.standin.kills.admin_remains import AdminRemains
from tests.support.standin.kills.copies import Copies
from tests.support.standin.kills.dealing import DEALERS
from tests.support.standin.kills.governing import Governed
from tests.support.standin.kills.moments import BACKUP, EVENT_BEGINS, EVENT_ENDS, REVERSAL, SEASON

DEADLINE_MS = (1000, 2500)
MOST_EVENTS = 4


class Aiming:
    def __init__(self, crowd: Governed, copies: Copies, dice: random.Random) -> None:
        self._crowd, self._copies, self._dice = crowd, copies, dice
        self._placed_in = 0
        self._step = None

    async def prepare(self, moment: str, left: AdminRemains) -> str:
        """While no bot runs. Returns the moment, or another if this one cannot be had."""
        crowd, by_hand, soon = self._crowd, self._dice.random() < 0.5, self._dice.randint(*DEADLINE_MS)
        url, self._step = crowd.table.env["WILDRING_DATABASE_URL"], None
        if moment == EVENT_BEGINS and len(left.events) >= MOST_EVENTS:
            moment, by_hand = EVENT_ENDS, True
        if moment == BACKUP:
            self._copies.age()
        elif moment == REVERSAL:
            name = self._dice.choice(left.dealers() or [crowd.members[0].name])
            self._step = lambda: crowd.reverse_a_deal(next(each for each in crowd.members if each.name == name))
        elif moment == SEASON:
            self._step = crowd.end_season if by_hand else None
            async with deadlines.opened(url) as game:
                if self._placed_in < left.server.season:
                    self._placed_in = left.server.season
                    await deadlines.place(game, crowd.members[:DEALERS])  # who fight no duels
                if not by_hand:
                    await deadlines.end_season_in(game, crowd.admin, soon)
        elif moment == EVENT_BEGINS and by_hand:
            self._step = crowd.begin_event
        elif moment == EVENT_ENDS and left.events and (by_hand or len(left.events) >= MOST_EVENTS):
            self._step = crowd.end_event
        else:
            async with deadlines.opened(url) as game:
                begins_in = soon - deadlines.HOUR_MS * (moment == EVENT_ENDS)
                await deadlines.plan_event(game, crowd.admin, next(crowd.event_names), begins_in)
        return moment

    async def bring_about(self) -> bool:
        """While the bot plays. False if the work will not begin."""
        self._crowd.gave_up = False
        if self._step:
            await self._step()
        return not self._crowd.gave_up
