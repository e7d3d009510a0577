"""Hunts"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "hunts",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("species", sa.Text(), nullable=False),
        sa.Column("misses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_hunts_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "species", name=op.f("pk_hunts")),
    )
