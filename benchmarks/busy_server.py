"""A server with a long past. Two members play a week through the real use cases, and SQL copies their rows."""

import contextlib
import sqlite3
from collections.abc import AsyncIterator
from typing import NamedTuple

from benchmarks import habits
from benchmarks.player import POST, Player, new_player
from engine.game.admin import members
from engine.game.admin.corrections import taking
from engine.game.core import activity
from engine.game.core.context import DAY_MS, Who
from engine.game.duels import challenges, ladder
from engine.game.economy import trading
from engine.game.players import reporting, signup
from engine.storage.tables.reports import KEPT_MS

WEEK_MS = 7 * DAY_MS
ADMIN = Who(1, 10**6, "Admin")
DUELS_A_DAY = 2
BATTLE_IDS_A_COPY = 1000
COPIED = (
    *("battles", "seats", "ladder_fights", "ledger", "claims", "quests", "rating_changes"),
    *("past_listings", "trades", "audit", "corrections", "reports"),
)
GROWING = (*COPIED, "activity_totals")
_BATTLE = f"+ {BATTLE_IDS_A_COPY} * (:week * :pairs + pair)"
_MEMBERS = "player opponent attacker defender seller buyer first second target reporter subject"
_SHIFTED = {
    **{f"{each}_id": f"({each}_id - 1 + 2 * pair) % (2 * :pairs) + 1" for each in _MEMBERS.split()},
    **{each: f"{each} + :week * {WEEK_MS}" for each in ("at", "started_at", "ended_at", "closed_at", "done_at")},
    "battle_id": f"battle_id {_BATTLE}",
    "battles.id": f"id {_BATTLE}",
    "past_listings.id": f"-(id {_BATTLE})",  # the next listings will take the numbers above zero
    "id": "NULL",
    "key": "key || printf('%04d', :week)",
    "week": "week + :week",
    "day": "day + 7 * :week",
    "season": "(SELECT season FROM servers)",
    "lapsed": "NOT paid",
}
"""How a copy's column differs from the sample's. A member's Discord id is also their player id."""


class BusyServer(NamedTuple):
    keen: Player
    casual: Player
    pairs: int
    raw: sqlite3.Connection

    def add_week(self, week: int) -> None:
        """Weeks count from 0, of which the first pair's part was really played. The clock moves to the week's end."""
        bound = {"week": week, "pairs": self.pairs}
        with self.raw as raw:
            for table in COPIED:
                names = [column[1] for column in raw.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(_SHIFTED.get(f"{table}.{each}", _SHIFTED.get(each, f'"{each}"')) for each in names)
                rows = f"pairs CROSS JOIN sample_{table}" if table == "battles" else f"sample_{table} CROSS JOIN pairs"
                raw.execute(f"INSERT INTO {table} SELECT {values} FROM {rows} WHERE pair OR :week", bound)
            totals = "SELECT server_id, day + 7 * :week, key, amount * :pairs FROM sample_activity_totals"
            raw.execute(f"INSERT OR REPLACE INTO activity_totals {totals}", bound)
            now = self.keen.clock.ms = self.keen.clock.ms + WEEK_MS * bool(week)
            raw.execute("DELETE FROM reports WHERE at <= ?", (now - KEPT_MS,))
            raw.execute("DELETE FROM activity_totals WHERE day < ?", (now // DAY_MS - activity.KEPT_DAYS,))


@contextlib.asynccontextmanager
async def busy_server(pairs: int) -> AsyncIterator[BusyServer]:
    """Of so many keen members and as many casual ones, after its first week."""
    async with new_player(seed=1) as keen:
        game, casual = keen.game, await keen.befriend(1)
        for user_id in range(3, 2 * pairs + 1):
            await signup.choose_starter(game, Who(1, user_id, f"Player {user_id}"), game.pack.starters[0].id)
        for day in range(1, 8):
            await habits.live_day(keen, casual, day)
            await _meet(keen, casual)
        await reporting.send(game, casual.who, reporting.Topic("name", keen.who.user_id), "Their name is rude.")
        await correct(keen)
        with contextlib.closing(sqlite3.connect(game.database.path)) as raw:
            raw.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-200000; CREATE TEMP TABLE pairs (pair)")
            raw.executemany("INSERT INTO pairs VALUES (?)", ((each,) for each in range(pairs)))
            for table in GROWING:
                raw.execute(f"CREATE TEMP TABLE sample_{table} AS SELECT * FROM {table}")
            assert raw.execute("SELECT max(id) FROM battles").fetchone()[0] < BATTLE_IDS_A_COPY
            server = BusyServer(keen, casual, pairs, raw)
            server.add_week(0)
            yield server


async def _meet(keen: Player, casual: Player) -> None:
    """A day's dealings: rated duels, an attack on the ladder, a trade and a gift from an admin."""
    game = keen.game
    for _ in range(DUELS_A_DAY):
        await duel(keen, casual)
    if (seen := await ladder.show(game, keen.who)).defenders:
        await keen.watch(await ladder.attack(game, keen.who, seen.format.key, seen.defenders[0].player_id, POST))
    await members.grant_gifts(game, ADMIN, casual.who, game.new_seed(), coins=10)
    await trading.open_trade(game, casual.who, keen.who, coins=1)
    trade = await trading.open_trade(game, keen.who, casual.who, coins=1)
    for each in (keen, casual):
        await trading.confirm(game, each.who, trade.id, trade.version)


async def duel(first: Player, second: Player) -> None:
    offer = await challenges.challenge(first.game, first.who, second.who, "tempo")
    await first.steer(await challenges.accept(first.game, second.who, offer.id, POST))


async def correct(player: Player) -> None:
    plan = await taking.preview_coins(player.game, player.who, 1)
    await taking.take_coins(player.game, ADMIN, player.who, 1, plan.mark)
