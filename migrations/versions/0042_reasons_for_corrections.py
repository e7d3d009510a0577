"""Reasons for corrections, and finding a member's past bans"""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    op.add_column("corrections", sa.Column("reason", sa.Text(), server_default="", nullable=False))
    op.create_index(op.f("ix_audit_server_id_target_id"), "audit", ["server_id", "target_id"])
