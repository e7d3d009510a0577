"""Duel formats"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "formats",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_formats_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "number", name=op.f("pk_formats")),
    )
    op.create_table(
        "format_revisions",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.BigInteger(), nullable=True),
        sa.Column("author_name", sa.Text(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("undo_to", sa.Integer(), nullable=True),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("redo_to", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_format_revisions_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "format", "number", name=op.f("pk_format_revisions")),
    )
    op.add_column("proposals", sa.Column("format", sa.Text(), server_default="", nullable=False))
    op.add_column("servers", sa.Column("default_format", sa.Text(), server_default="", nullable=False))
    op.add_column("servers", sa.Column("formats_made", sa.Integer(), server_default="0", nullable=False))
