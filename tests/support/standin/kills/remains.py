"""What a dead bot left in its database, and whether that bears out what its players were told."""

import contextlib
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import make_url

from engine.combat import records
from engine.content.pack.model import Pack
from engine.game.alarm_kinds import Alarms
from engine.game.battles.advance import FIRST_TAP_MS, LONGEST_WAIT_MS
from engine.game.battles.slow_channel import LONGEST_SOLO_MS
from engine.game.core.clock import Clock
from engine.game.core.context import Game
from engine.game.kinds import KINDS
from engine.storage.database import Database
from engine.storage.every_table import metadata
from tests.support import cluster, invariants
from tests.support.playing import ManualClock
from tests.support.standin.kills.witness import Told


@contextlib.asynccontextmanager
async def copy_of(url: str, pack: Pack) -> AsyncIterator[Game]:
    """A copy, because opening the database itself would do the next bot's recovery for it."""
    clock, name = ManualClock(), make_url(url).database
    clock.ms = Clock().now()
    with cluster.databases() as create:
        copy = create(f"TEMPLATE {name}") if cluster.URL else f"sqlite+aiosqlite:///{_copy(Path(name))}"
        game = Game(Database(copy), pack, KINDS, Alarms, clock)
        try:
            yield game
        finally:
            await game.database.close()


def _copy(database: Path) -> Path:
    copy = database.with_name("remains.db")
    for suffix in ("", "-wal", "-shm"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        if suffix != "-shm" and Path(f"{database}{suffix}").exists():
            shutil.copy(f"{database}{suffix}", f"{copy}{suffix}")
    with contextlib.closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA quick_check").fetchall() == [("ok",)], "the database is corrupt"
    return copy


TABLES = (
    *("players", "battles", "seats", "checkpoints", "creatures", "ledger", "trades", "saves"),
    *("entrants", "ladder_fights", "queue_entries", "listings", "past_listings", "corrections"),
)


class Remains:
    def __init__(
        self,
        players,
        battles,
        seats,
        checkpoints,
        creatures,
        ledger,
        trades,
        saves,
        entrants,
        fights,
        queued,
        listed,
        past,
        corrections,
    ) -> None:
        self.players = {each.name: each.id for each in players}
        self.battles = {each.id: each for each in battles}
        self.checkpoints = {each.battle_id: each for each in checkpoints}
        self.saves, self.seats, self.ledger = saves, defaultdict(list), defaultdict(list)
        for seat in seats:
            self.seats[seat.battle_id].append(seat)
        for entry in ledger:
            self.ledger[entry.player_id, entry.reason, entry.amount].append(entry)
        self.owned = {(each.player_id, each.number) for each in creatures}
        self.trades = {each.id: each for each in trades if each.done_at}
        self.prizes = {(each.tournament_id, each.player_id): each.prize for each in entrants}
        self.ladder_points = {each.battle_id: each.points for each in fights if each.result}
        self.queued = {each.id for each in queued}
        self.buyers = {each.id: each.buyer_id for each in past if each.sold}
        self.sold = {(each.seller_id, each.price) for each in past if each.sold}
        """As (player, number), because the crowd asks a creature's number as its price."""
        self.listed = {(each.seller_id, each.price) for each in listed}
        taken = {(each.player_id, each.creature_id) for each in corrections if each.amount < 0}
        self.taken_back = {each.id for each in past if (each.buyer_id, each.creature_id) in taken}
        """Sales whose buyer lost the creature to a reversal."""
        self.traded_away = {
            (giver, lot["number"])
            for trade in self.trades.values()
            for giver, offer in zip((trade.first_id, trade.second_id), trade.offers, strict=True)
            for lot in offer["lots"]
        }

    @classmethod
    async def read(cls, game: Game) -> "Remains":
        return cls(*await invariants.rows(game, *(metadata.tables[name] for name in TABLES)))

    def running(self) -> set[int]:
        return {each.id for each in self.battles.values() if each.ended_at is None}

    def cleared_raids(self) -> int:
        raids = (each.id for each in self.battles.values() if each.kind == "raid")
        return sum(map(self._cleared, raids))

    def fighters(self, battle: int) -> list[str]:
        seated = {seat.player_id for seat in self.seats[battle] if not seat.ghost}
        return [name for name, player in self.players.items() if player in seated]

    def lacks_panel(self, battle: int, name: str) -> bool:
        """Whether the kill came before a panel of a shared battle was saved."""
        saved, player = self.checkpoints.get(battle), self.players[name]
        seats = (str(each.seat) for each in self.seats[battle] if each.player_id == player)
        return bool(saved) and not saved.private and not any(seat in (saved.panels or {}) for seat in seats)

    def without_panel_id(self, battle: int) -> list[str]:
        """The players of a shared battle whose panel the next process cannot know of, and so will send."""
        saved = self.checkpoints[battle]
        panels = saved.panels or {}
        known = {each.player_id for each in self.seats[battle] if panels.get(str(each.seat), {}).get("message_id")}
        return [] if saved.private else [name for name in self.fighters(battle) if self.players[name] not in known]

    def seconds_left(self, battle: int) -> float:
        """A duel pays for its waits for frames, and a solo battle for a late start that would make it overlong."""
        row, saved = self.battles[battle], self.checkpoints[battle]
        setup, waits = records.unpack_setup(row.setup), saved.panels or {}
        if len(self.fighters(battle)) == 1 and not KINDS[row.kind].is_public:
            lost = max(0, waits.get("late_by", 0) - max(0, LONGEST_SOLO_MS - setup.time_cap_ms))
        else:
            lost = 0 if row.kind == "raid" else waits.get("waited", 0)
        return max(0, setup.time_cap_ms - saved.clock - lost) / 1000

    def seconds_to_start(self, battle: int) -> float | None:
        """What is left of its wait for a first tap. None if it has begun."""
        saved = self.checkpoints[battle]
        if saved.clock or list(records.unpack_commands(saved.commands)):
            return None
        waits = saved.panels or {}
        return min(FIRST_TAP_MS - waits.get("late_by", 0), LONGEST_WAIT_MS - waits.get("waited", 0)) / 1000

    def time_saved(self, battle: int) -> int:
        """Its clock, and the time for which that stood still for a player or a frame."""
        saved = self.checkpoints[battle]
        return saved.clock + (saved.panels or {}).get("waited", 0)

    def bears_out(self, told: Told, everything: set[Told], releases: set[tuple[int, int]]) -> bool:
        """`releases` holds the (player, number) of creatures whose owners chose to let them go."""
        match told:
            case "starter", (name,):
                return (self.players.get(name), 1) in self.owned
            case "catch", (battle, number) if battle in self.battles:
                creature = (self._hero(battle), number)
                accounted_for = any(creature in each for each in (self.owned, self.sold, releases, self.traded_away))
                return accounted_for and self.battles[battle].context["caught"] == number
            case "win", (battle, name):
                return self._won(battle, self.players.get(name))
            case "floor", (battle,) if battle in self.battles:
                return self._won(battle, self._hero(battle))
            case "raid clear", (battle,):
                return self._cleared(battle)
            case "coins", (battle, amount) if battle in self.battles:
                kind, context = self.battles[battle].kind, self.battles[battle].context
                reason = {"wild": "capture", "tower": "floor"}.get(kind, kind)
                key_end = f":{context.get('floor', battle)}"
                return any(each.key.endswith(key_end) for each in self._paid(self._hero(battle), reason, amount))
            case "daily", (name, amount):
                return bool(self._paid(self.players.get(name), "daily", amount))
            case "raid reward", (name, amount):
                return bool(self._paid(self.players.get(name), "raid", amount))
            case "purchase", (name, price, _):
                alike = sum(each.what == "purchase" and each.facts[:2] == (name, price) for each in everything)
                return len(self._paid(self.players.get(name), "shop", -price)) >= alike
            case "save", (name,):
                return any(each.player_id == self.players.get(name) and each.slot for each in self.saves)
            case "release", (name, number):
                return (self.players.get(name), number) not in self.owned
            case "trade", (trade,):
                return trade in self.trades
            case "listing", (name, price):
                taken_down = any(Told("market purchase", (e, name, price)) in everything for e in self.taken_back)
                return taken_down or (self.players.get(name), price) in self.listed | self.sold
            case "market purchase", (listing, name, number):
                player = self.players.get(name)
                accounted_for = (player, number) in self.owned | self.sold or listing in self.taken_back
                return self.buyers.get(listing) == player and accounted_for
            case "cup entry", (cup, name):
                return (cup, self.players.get(name)) in self.prizes
            case "prize", (cup, name, amount):
                player = self.players.get(name)
                return self.prizes.get((cup, player)) == amount and bool(self._paid(player, "tournament", amount))
            case "ladder result", (battle, points):
                return self.ladder_points.get(battle) == points
            case "queue place", (entry, name, since):  # nobody in the crowd leaves, so only a duel ends a wait
                duels = (each.id for each in self.battles.values() if each.kind == "duel" and each.started_at >= since)
                return entry in self.queued or any(name in self.fighters(each) for each in duels)
        return False

    def _hero(self, battle: int) -> int:
        return next(seat.player_id for seat in self.seats[battle] if not seat.seat)

    def _won(self, battle: int, player: int | None) -> bool:
        """A ghost's seat keeps no result, so the report is asked."""
        seats = [seat.seat for seat in self.seats[battle] if seat.player_id == player]
        report = self.battles[battle].report if seats else None
        return bool(report) and report["outcome"][1] in seats

    def _cleared(self, raid: int) -> bool:
        return any(seat.result == "win" for seat in self.seats[raid])

    def _paid(self, player: int | None, reason: str, amount: int) -> list:
        return self.ledger[player, reason, amount]
