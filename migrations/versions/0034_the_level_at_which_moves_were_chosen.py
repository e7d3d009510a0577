"""The level at which moves were chosen"""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.add_column("creatures", sa.Column("moves_level", sa.Integer(), server_default="0", nullable=False))
    op.execute("UPDATE creatures SET moves_level = level WHERE moves != ''")
