"""Raid lobbies and rewards"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "raid_claims",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_raid_claims_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "week", "mark", name=op.f("pk_raid_claims")),
    )
    op.create_table(
        "raid_lobbies",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_raid_lobbies_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_raid_lobbies")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_raid_lobbies_server_id"), "raid_lobbies", ["server_id"], unique=False)
    op.create_table(
        "raid_catches",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("species", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("radiant", sa.Boolean(), nullable=False),
        sa.Column("collected", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_raid_catches_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "week", name=op.f("pk_raid_catches")),
    )
    op.create_table(
        "raiders",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("lobby_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("creature_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["creature_id"], ["creatures.id"], name=op.f("fk_raiders_creature_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["lobby_id"], ["raid_lobbies.id"], name=op.f("fk_raiders_lobby_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_raiders_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_raiders")),
        sa.UniqueConstraint("player_id", name=op.f("uq_raiders_player_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_raiders_creature_id"), "raiders", ["creature_id"], unique=False)
    op.create_index(op.f("ix_raiders_lobby_id"), "raiders", ["lobby_id"], unique=False)
