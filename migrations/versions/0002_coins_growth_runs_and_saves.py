"""Coins, growth, runs and saves"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "items",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.CheckConstraint("amount >= 0", name=op.f("ck_items_amount")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_items_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "item", name=op.f("pk_items")),
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_ledger_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ledger")),
        sa.UniqueConstraint("player_id", "key", name=op.f("uq_ledger_player_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=True),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=False),
        sa.Column("murder_override", sa.Integer(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_runs_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_runs")),
        sa.UniqueConstraint("player_id", "kind", "current", name=op.f("uq_runs_player_id_kind_current")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "saves",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.BigInteger(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=True),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_saves_player_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name=op.f("fk_saves_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "slot", name=op.f("pk_saves")),
    )
    op.create_index(op.f("ix_saves_run_id"), "saves", ["run_id"], unique=False)
    op.add_column("creatures", sa.Column("xp", sa.Integer(), server_default="0", nullable=False))
    op.add_column("players", sa.Column("coins", sa.BigInteger(), server_default="0", nullable=False))
    op.add_column("players", sa.Column("streak", sa.Integer(), server_default="0", nullable=False))
    op.add_column("players", sa.Column("last_daily", sa.Integer(), server_default="0", nullable=False))
    op.add_column("seats", sa.Column("ghost", sa.Boolean(), server_default="0", nullable=False))
