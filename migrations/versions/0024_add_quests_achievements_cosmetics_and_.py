"""Add quests, achievements, cosmetics and reminders"""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_table(
        "achievements",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_achievements_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "name", name=op.f("pk_achievements")),
    )
    op.create_table(
        "cosmetics",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("worn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_cosmetics_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "kind", "name", name=op.f("pk_cosmetics")),
    )
    op.create_table(
        "quests",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("goal", sa.Integer(), nullable=False),
        sa.Column("coins", sa.Integer(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("lapsed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_quests_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "week", "slot", name=op.f("pk_quests")),
    )
    op.create_table(
        "reminders",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_reminders_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "kind", name=op.f("pk_reminders")),
    )
