"""Switches for the stage"""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    for table in ("players", "servers"):
        op.add_column(table, sa.Column("stage", sa.Boolean(), server_default="1", nullable=False))
