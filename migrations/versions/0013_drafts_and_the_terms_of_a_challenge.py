"""Drafts, and the terms of a challenge"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("context", sa.JSON(), nullable=False),
        sa.Column("setup", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_drafts_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drafts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_drafts_server_id"), "drafts", ["server_id"], unique=False)
    op.create_table(
        "drafters",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("draft_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name=op.f("fk_drafters_draft_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_drafters_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_drafters")),
    )
    op.create_index(op.f("ix_drafters_draft_id"), "drafters", ["draft_id"], unique=False)
    op.add_column("challenges", sa.Column("terms", sa.JSON(none_as_null=True), nullable=True))
