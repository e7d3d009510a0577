"""Limits that outlast an account"""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.create_table(
        "carryovers",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_carryovers_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "mark", "key", name=op.f("pk_carryovers")),
    )
    op.drop_table("raid_claims")  # the ledger has each account's raid rewards
