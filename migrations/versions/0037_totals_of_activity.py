"""Totals of activity, counted from the players, ledger and battles that are stored"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"

SLOT_MS = 900_000
"""Every zone's midnight is on a quarter of an hour, so the database can group by these."""
CAUGHT, DUELLED, CAME_BACK = 1, 2, 4
DUELS = "('duel', 'practice', 'ghost', 'ladder', 'match')"
TRANSFERS = "('trade', 'market_buy', 'market_sale')"
OWN_DOING = "('capture', 'daily', 'quest', 'shop', 'cosmetic', 'release', 'floor', 'delve', 'market_buy', 'trade')"
LEDGER = "FROM ledger JOIN players ON players.id = player_id"
FOUGHT = "FROM seats JOIN battles ON battles.id = battle_id WHERE NOT ghost AND history IS NOT NULL"

Totals = Counter[tuple[int, int, str]]


def upgrade() -> None:
    totals_table = op.create_table(
        "activity_totals",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_activity_totals_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "day", "key", name=op.f("pk_activity_totals")),
    )
    marks_table = op.create_table(
        "activity_marks",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("first_day", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Integer(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_activity_marks_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_activity_marks")),
    )
    zones, totals = dict(_rows("SELECT id, time_zone FROM servers")), Totals()
    op.bulk_insert(marks_table, _count_players(zones, totals))
    for server, slot, key, amount in (*_captures_and_coins(), *_duels()):
        totals[server, _day(zones[server], slot), key] += int(amount)
    for server, day in {server: day for server, day, _ in sorted(totals)}.items():
        totals[server, day, "rebuilt"] = 1
    op.bulk_insert(
        totals_table, [{"server_id": s, "day": day, "key": key, "amount": n} for (s, day, key), n in totals.items()]
    )


def _count_players(zones: dict[int, str], totals: Totals) -> list[dict[str, int]]:
    """A match also seats those who never came, so its games show nobody to have been there."""
    days, steps = defaultdict[int, set[int]](set), defaultdict[int, int](int)
    for server, player, slot in _rows(
        f"SELECT server_id, player_id, at / {SLOT_MS} {LEDGER} WHERE reason IN {OWN_DOING}"
        f" UNION SELECT server_id, player_id, ended_at / {SLOT_MS} {FOUGHT} AND kind != 'match'"
    ):
        days[player].add(_day(zones[server], slot))
    for player, step in _rows(
        f"SELECT id, {CAUGHT} FROM players WHERE captures > 0"
        f" UNION SELECT player_id, {CAUGHT} FROM claims WHERE key LIKE 'spawn:%'"
        f" UNION SELECT player_id, {DUELLED} {FOUGHT} AND kind IN {DUELS} AND kind != 'match'"
    ):
        steps[player] |= step
    marks = []
    for server, player, slot in _rows(f"SELECT server_id, id, joined_at / {SLOT_MS} FROM players"):
        first = last = _day(zones[server], slot)
        totals[server, first, "active"] += 1
        for day in sorted(each for each in days[player] if each > first):
            if day - (day + 3) % 7 > last:  # its Monday
                totals.update([(server, day, "active"), (server, day, "returning")])
            last = day
        taken = steps[player] | (CAME_BACK if last > first else 0)
        totals[server, first, f"newcomers:{taken}"] += 1
        marks.append({"player_id": player, "first_day": first, "last_day": last, "steps": taken})
    return marks


def _captures_and_coins() -> Iterator[Any]:
    yield from _rows(
        f"SELECT server_id, at / {SLOT_MS}, 'captures', count(*) {LEDGER} WHERE reason = 'capture' GROUP BY 1, 2"
    )
    yield from _rows(
        f"SELECT server_id, at / {SLOT_MS}, CASE WHEN amount > 0 THEN 'made:' ELSE 'spent:' END || reason,"
        f" sum(abs(amount)) {LEDGER} WHERE amount != 0 AND reason NOT IN {TRANSFERS} GROUP BY 1, 2, 3"
    )


def _duels() -> Iterator[Any]:
    """One from before there were formats names none: its ruleset was its format."""
    fought = sa.text(
        f"SELECT server_id, ended_at / {SLOT_MS} AS slot, ruleset, context FROM battles"
        f" WHERE kind IN {DUELS} AND id IN (SELECT battle_id {FOUGHT})"
    )
    for server, slot, ruleset, context in op.get_bind().execute(fought.columns(context=sa.JSON())):
        yield server, slot, f"duels:{context.get('format_key') or ruleset}", 1


def _rows(query: str) -> Iterator[Any]:
    return iter(op.get_bind().execute(sa.text(query)))


@functools.lru_cache(maxsize=100_000)
def _day(zone: str, slot: int) -> int:
    return (datetime.fromtimestamp(slot * SLOT_MS // 1000, ZoneInfo(zone)).date() - date(1970, 1, 1)).days
