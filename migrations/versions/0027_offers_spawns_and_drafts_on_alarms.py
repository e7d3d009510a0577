"""Offers, spawns and drafts on alarms and notices"""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

NEW_ALARMS = (
    "SELECT server_id, 'challenge', CAST(challenges.id AS TEXT), expires_at, 0"
    " FROM challenges JOIN players ON players.id = challenger_id",
    "SELECT server_id, 'trade', CAST(id AS TEXT), expires_at, 0 FROM trades WHERE done_at IS NULL",
    "SELECT id, 'spawn', '', next_spawn_at, 0 FROM servers WHERE next_spawn_at IS NOT NULL",
    # These two ring at once, and then go by the deadline that is stored.
    "SELECT server_id, 'draft', CAST(id AS TEXT), 0, 0 FROM drafts",
    "SELECT server_id, 'spawn_draw', CAST(id AS TEXT), 0, 0 FROM spawns WHERE closes_at IS NOT NULL",
)


def upgrade() -> None:
    _carry_closures()
    _carry_spawns()
    for rows in NEW_ALARMS:
        op.execute(f"INSERT INTO alarms (server_id, kind, subject, due_at, set_at) {rows}")
    op.drop_index("ix_servers_next_spawn_at", "servers")
    op.drop_column("servers", "next_spawn_at")


def _carry_closures() -> None:
    for row in _rows("SELECT * FROM closures WHERE message_id <> 0 AND channel_id IS NOT NULL"):
        subject = f"{row.offer_id}:{row.message_id}"  # an offer may have left several messages
        _notice(row, row.kind, subject, {"reason": row.reason}, language=row.language, final=True)
    op.drop_table("closures")


def _carry_spawns() -> None:
    """One that is drawn leaves only its result to be shown. One that nobody has claimed now waits."""
    entrants = "SELECT count(*) FROM spawn_entries WHERE spawn_id = spawns.id"
    for row in _rows(f"SELECT *, ({entrants}) AS entrants FROM spawns", wild=sa.JSON()):
        result = {"wild": row.wild, "winner": row.winner_id, "entrants": row.entrants}
        _notice(row, "spawn", str(row.id), result if row.drawn else {}, language="", final=bool(row.drawn))
    op.execute("DELETE FROM spawns WHERE drawn")

    # SQLite builds the table anew, which would lose its entries and use its ids again.
    entries, is_sqlite = _rows("SELECT * FROM spawn_entries"), op.get_bind().dialect.name == "sqlite"
    last_ids = _rows("SELECT seq FROM sqlite_sequence WHERE name = 'spawns'") if is_sqlite else []
    op.execute("DELETE FROM spawn_entries")
    op.drop_index("ix_spawns_winner_id", "spawns")
    with op.batch_alter_table("spawns", table_kwargs={"sqlite_autoincrement": True}) as spawns:
        for column in ("channel_id", "message_id", "drawn", "winner_id"):
            spawns.drop_column(column)
        spawns.alter_column("closes_at", nullable=True)
    for (last_id,) in last_ids:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'spawns'")
        op.execute(f"INSERT INTO sqlite_sequence (name, seq) VALUES ('spawns', {last_id:d})")
    table = sa.table("spawn_entries", *(sa.column(name, sa.BigInteger()) for name in ("spawn_id", "player_id")))
    op.bulk_insert(table, [each._asdict() for each in entries])
    op.execute("UPDATE spawns SET closes_at = NULL WHERE id NOT IN (SELECT spawn_id FROM spawn_entries)")


def _rows(query: str, **types: sa.JSON) -> list[sa.Row[tuple[object, ...]]]:
    return list(op.get_bind().execute(sa.text(query).columns(**types)))


def _notice(
    row: sa.Row[tuple[object, ...]], kind: str, subject: str, data: dict[str, object], *, language: str, final: bool
) -> None:
    ids = {name: getattr(row, name) for name in ("server_id", "channel_id", "message_id")}
    rest = {"kind": kind, "subject": subject, "language": language, "final": final, "version": 0, "tries": 0}
    columns = [sa.column(name, sa.BigInteger()) for name in (*ids, "due_at")]
    table = sa.table("notices", *columns, *map(sa.column, rest), sa.column("data", sa.JSON()))
    op.bulk_insert(table, [ids | rest | {"due_at": 0, "data": {"format": 1, **data}}])
