"""What a dead bot left of seasons, reversals and events. The audit log says how often each was done."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.game.alarm_kinds import Alarms
from engine.game.core.context import Game
from engine.storage.every_table import metadata
from tests.support import invariants
from tests.support.standin.kills.deadlines import HOUR_MS
from tests.support.standin.kills.moments import EVENT_BEGINS, EVENT_ENDS, REVERSAL, SEASON
from tests.support.standin.kills.witness import Told

TABLES = ("servers", "audit", "alarms", "events", "season_places", "corrections", "trades", "past_listings", "players")
EVENT_ENDINGS = ("unasked.event_ended", "event.end", "event.cancel")
SOON_MS = 10_000
"""A deadline is either this near, or most of an hour away."""


class AdminRemains:
    TOLD = ("season's end", "season prize", "reversal", "event", "event's end")

    def __init__(self, now: int, servers, audit, alarms, events, places, corrections, trades, past, players) -> None:
        (self.server,), self.now, self.events, self._audit = servers, now, events, audit
        self._rings_at = next((each.due_at for each in alarms if each.kind == Alarms.events), None)
        self._names = {each.id: each.name for each in players}
        self.prizes = {(each.season, self._names[each.player_id], each.coins) for each in places}
        self._returned = sum(bool(each.creature_id) and each.amount > 0 for each in corrections)
        self._deals = {("trade", each.id): each for each in trades if each.done_at}
        self._deals |= {("sale", each.id): each for each in past if each.sold}
        self._reversals = self._logged("reversed.trade", "reversed.sale")
        self._begun, self._over = self._events("unasked.event_began"), self._events(*EVENT_ENDINGS)

    @classmethod
    async def read(cls, game: Game) -> "AdminRemains":
        return cls(game.clock.now(), *await invariants.rows(game, *(metadata.tables[name] for name in TABLES)))

    def done(self) -> Counter:
        """By the moment that is aimed at it."""
        counts = (self.server.season - 1, len(self._reversals), len(self._begun), len(self._over))
        return Counter(dict(zip((SEASON, REVERSAL, EVENT_BEGINS, EVENT_ENDS), counts, strict=True)))

    def reached(self) -> Counter:
        return Counter(
            {
                "seasons ended by hand": len(self._logged("season")),
                "seasons ended on time": len(self._logged("unasked.season")),
                "season prizes": len(self.prizes),
                "sales reversed": len(self._logged("reversed.sale")),
                "trades reversed": len(self._logged("reversed.trade")),
                "events begun": len(self._begun),
                "events ended by hand": len(self._logged("event.end")),
                "events ended on time": len(self._logged("unasked.event_ended")),
            }
        )

    def dealers(self) -> list[str]:
        """A party to each deal that stands, once each."""
        standing = ((kind, e) for (kind, _), e in self._deals.items() if not (e.returned_coins or e.returned_lots))
        return sorted({self._names[each.buyer_id if kind == "sale" else each.first_id] for kind, each in standing})

    def bears_out(self, told: Told) -> bool:
        match told:
            case "season's end", (season,):
                return season < self.server.season
            case "season prize", prize:
                return prize in self.prizes
            case "reversal", deal if deal in self._deals:
                return bool(self._deals[deal].returned_coins or self._deals[deal].returned_lots)
            case "event", (name,):
                return name in self._begun
            case "event's end", (name,):
                return name in self._over
        return False

    def faults(self) -> Iterator[str]:
        if (ends := len(self._logged("season", "unasked.season"))) != self.server.season - 1:
            yield f"{ends} seasons have ended, and this is season {self.server.season}"
        for (kind, number), deal in self._deals.items():
            own = (each for each in self._logged(f"reversed.{kind}") if each["id"] == number)
            if (coins := sum(each["coins"] for each in own)) != deal.returned_coins:
                yield f"reversals of {kind} {number} paid {coins}, and it records {deal.returned_coins}"
        moved = sum(each["count"] for each in self._reversals)
        if not moved == self._returned <= sum(len(each.returned_lots.split()) for each in self._deals.values()):
            yield f"reversals moved {moved} creatures, which the deals or their owners' notes do not bear out"
        yield from (f"{name} began or ended twice" for name, n in (self._begun | self._over).items() if n > 1)
        left = self._events("event.create") - self._over - self._events("unasked.event_missed")
        if {each.name: each.running for each in self.events} != {name: name in self._begun for name in left}:
            yield f"the events are {self.events}, but the log leaves {[*left]} and has begun {[*self._begun]}"
        if self._rings_at != min((each.starts_at + HOUR_MS * each.running for each in self.events), default=None):
            yield "the events' alarm is not set for the next to begin or end"

    def overdue(self) -> list[str]:
        """Or nearly."""
        deadlines = {"the season's end": self.server.season_ends_at, "an event": self._rings_at}
        return [what for what, at in deadlines.items() if at and at < self.now + SOON_MS]

    def wrong_announcements(self, posts: list[str]) -> list[str]:
        """Against what the channel should hold once everything that is nearly due has happened."""
        wrong = []
        for season in range(1, self.server.season + bool(self.server.season_ends_at)):
            if (count := sum(f"Season {season} has ended" in each for each in posts)) != 1:
                wrong.append(f"the end of season {season} has {count} announcements")
        lasting = {each.name for each in self.events if each.starts_at + HOUR_MS > self.now + SOON_MS}
        for name in self._events("event.create"):
            says_over = ["is over" in each for each in posts if re.search(rf"{name}\b", each)]
            if says_over not in ([[False]] if name in lasting else [[True], []]):
                wrong.append(f"{name} {'runs' if name in lasting else 'is over'}; its posts say 'over': {says_over}")
        return wrong

    def _logged(self, *actions: str) -> list[dict]:
        return [each.detail for each in self._audit if each.action in actions]

    def _events(self, *actions: str) -> Counter:
        return Counter(each["name"] for each in self._logged(*actions))
