"""The messages of offers, energy kept over a deletion, and redo"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table in ("challenges", "trades"):
        op.add_column(table, sa.Column("channel_id", sa.BigInteger(), nullable=True))
        op.add_column(table, sa.Column("message_id", sa.BigInteger(), nullable=True))
        op.add_column(table, sa.Column("language", sa.Text(), server_default="", nullable=False))
    op.add_column("farewells", sa.Column("energy", sa.Integer(), nullable=True))
    op.add_column("farewells", sa.Column("energy_at", sa.BigInteger(), nullable=True))
    op.add_column("revisions", sa.Column("redo_to", sa.Integer(), nullable=True))
