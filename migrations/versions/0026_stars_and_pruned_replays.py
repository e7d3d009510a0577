"""Stars, and pruned replays"""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("battles", sa.Column("swept", sa.Boolean(), server_default="0", nullable=False))
    unswept = sa.text("NOT swept")
    op.create_index(
        "ix_battles_unswept", "battles", ["server_id", "ended_at"], sqlite_where=unswept, postgresql_where=unswept
    )
    op.create_table(
        "stars",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("battle_id", sa.BigInteger(), nullable=False),
        sa.Column("starred_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_stars_player_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["battle_id"], ["battles.id"], name=op.f("fk_stars_battle_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "battle_id", name=op.f("pk_stars")),
    )
    op.create_index(op.f("ix_stars_battle_id"), "stars", ["battle_id"])
