"""Entrants who stay signed up"""

import sqlalchemy as sa
from alembic import op

revision = "0039"
down_revision = "0038"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("stays", sa.Boolean(), server_default="0", nullable=False))
