"""Entrants who turned up"""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("turned_up", sa.Boolean(), server_default="0", nullable=False))
    # Nothing says who came to a tournament that has begun, and its entrants were never told that they must.
    op.execute("UPDATE entrants SET turned_up = TRUE WHERE seed > 0")
