"""The side of a seat"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("seats", sa.Column("side", sa.Integer(), server_default="0", nullable=False))
    op.execute("UPDATE seats SET side = 1 WHERE seat = 1")
