"""Uptimes, troubled notices, and indexes by which timers take turns"""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"

SIGNS_OF_LIFE = (("alarms", "set_at"), ("audit", "at"), ("battles", "started_at"), ("ledger", "at"))


def upgrade() -> None:
    uptimes = op.create_table(
        "uptimes",
        sa.Column("shard_count", sa.Integer(), nullable=False),
        sa.Column("shard_id", sa.Integer(), nullable=False),
        sa.Column("began_at", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("shard_count", "shard_id", "began_at", name=op.f("pk_uptimes")),
    )
    # Nothing says when the old version stopped, so it counts as down since the last thing that it stored.
    newest = (sa.select(sa.func.max(sa.table(table, sa.column(name)).c[name])) for table, name in SIGNS_OF_LIFE)
    if seen_at := max(op.get_bind().scalar(each) or 0 for each in newest):
        op.bulk_insert(uptimes, [{"shard_count": 1, "shard_id": 0, "began_at": 0, "seen_at": seen_at}])
    op.create_table(
        "notice_troubles",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_notice_troubles_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "channel_id", "kind", name=op.f("pk_notice_troubles")),
    )
    op.create_index(op.f("ix_alarms_server_id_kind_due_at"), "alarms", ["server_id", "kind", "due_at"])
    op.create_index(
        op.f("ix_notices_server_id_channel_id_kind_due_at"), "notices", ["server_id", "channel_id", "kind", "due_at"]
    )
