"""Add the queue and the ladder"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "ladder_fights",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("attacker_id", sa.BigInteger(), nullable=False),
        sa.Column("defender_id", sa.BigInteger(), nullable=True),
        sa.Column("battle_id", sa.BigInteger(), nullable=True),
        sa.Column("format_key", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attacker_id"], ["players.id"], name=op.f("fk_ladder_fights_attacker_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["battle_id"], ["battles.id"], name=op.f("fk_ladder_fights_battle_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["defender_id"], ["players.id"], name=op.f("fk_ladder_fights_defender_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ladder_fights")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ladder_fights_attacker_id"), "ladder_fights", ["attacker_id"], unique=False)
    op.create_index(op.f("ix_ladder_fights_battle_id"), "ladder_fights", ["battle_id"], unique=False)
    op.create_index(op.f("ix_ladder_fights_defender_id"), "ladder_fights", ["defender_id"], unique=False)
    op.create_table(
        "ladder_offers",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("format_key", sa.Text(), nullable=False),
        sa.Column("defender_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["defender_id"], ["players.id"], name=op.f("fk_ladder_offers_defender_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_ladder_offers_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "format_key", "defender_id", name=op.f("pk_ladder_offers")),
    )
    op.create_index(op.f("ix_ladder_offers_defender_id"), "ladder_offers", ["defender_id"], unique=False)
    op.create_table(
        "queue_entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("format_key", sa.Text(), nullable=False),
        sa.Column("any_rating", sa.Boolean(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("partner_id", sa.BigInteger(), nullable=True),
        sa.Column("asked_until", sa.BigInteger(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("token_at", sa.BigInteger(), nullable=False),
        sa.Column("follow_up", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_queue_entries_player_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_queue_entries_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_queue_entries")),
        sa.UniqueConstraint("player_id", name=op.f("uq_queue_entries_player_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_queue_entries_server_id"), "queue_entries", ["server_id"], unique=False)
    op.create_table(
        "ladder_teams",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("format_key", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("creature_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["creature_id"], ["creatures.id"], name=op.f("fk_ladder_teams_creature_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_ladder_teams_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "format_key", "position", name=op.f("pk_ladder_teams")),
    )
    op.create_index(op.f("ix_ladder_teams_creature_id"), "ladder_teams", ["creature_id"], unique=False)
