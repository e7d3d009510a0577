"""Panels"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("checkpoints", sa.Column("private", sa.Boolean(), server_default="0", nullable=False))
    op.add_column("checkpoints", sa.Column("follow_up", sa.Boolean(), server_default="0", nullable=False))
    op.add_column("checkpoints", sa.Column("panels", sa.JSON(none_as_null=True), nullable=True))
