"""Trades, spawns and radiant creatures"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "farewells",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_farewells_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "mark", name=op.f("pk_farewells")),
    )
    op.create_table(
        "spawns",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("wild", sa.JSON(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("closes_at", sa.BigInteger(), nullable=False),
        sa.Column("drawn", sa.Boolean(), nullable=False),
        sa.Column("winner_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_spawns_server_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["winner_id"], ["players.id"], name=op.f("fk_spawns_winner_id"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_spawns")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_spawns_server_id"), "spawns", ["server_id"], unique=False)
    op.create_index(op.f("ix_spawns_winner_id"), "spawns", ["winner_id"], unique=False)
    op.create_table(
        "trades",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("first_id", sa.BigInteger(), nullable=True),
        sa.Column("second_id", sa.BigInteger(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("offers", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("done_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["first_id"], ["players.id"], name=op.f("fk_trades_first_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["second_id"], ["players.id"], name=op.f("fk_trades_second_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_trades_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_trades")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_trades_first_id"), "trades", ["first_id"], unique=False)
    op.create_index(op.f("ix_trades_second_id"), "trades", ["second_id"], unique=False)
    op.create_index(op.f("ix_trades_server_id"), "trades", ["server_id"], unique=False)
    op.create_table(
        "spawn_entries",
        sa.Column("spawn_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_spawn_entries_player_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["spawn_id"], ["spawns.id"], name=op.f("fk_spawn_entries_spawn_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("spawn_id", "player_id", name=op.f("pk_spawn_entries")),
    )
    op.create_index(op.f("ix_spawn_entries_player_id"), "spawn_entries", ["player_id"], unique=False)
    op.add_column("creatures", sa.Column("radiant", sa.Boolean(), server_default="0", nullable=False))
    op.add_column("servers", sa.Column("spawn_channel_id", sa.BigInteger(), nullable=True))
    op.add_column("servers", sa.Column("next_spawn_at", sa.BigInteger(), nullable=True))
    op.create_index(op.f("ix_servers_next_spawn_at"), "servers", ["next_spawn_at"], unique=False)
