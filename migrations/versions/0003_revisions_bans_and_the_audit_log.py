"""Revisions, bans and the audit log"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "audit",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("actor_id", sa.BigInteger(), nullable=True),
        sa.Column("actor_name", sa.Text(), nullable=False),
        sa.Column("target_id", sa.BigInteger(), nullable=True),
        sa.Column("target_name", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_audit_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_audit_server_id"), "audit", ["server_id"], unique=False)
    op.create_table(
        "bans",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_bans_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "user_id", name=op.f("pk_bans")),
    )
    op.create_table(
        "revisions",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.BigInteger(), nullable=True),
        sa.Column("author_name", sa.Text(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("undo_to", sa.Integer(), nullable=True),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_revisions_server_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "number", name=op.f("pk_revisions")),
    )
    op.add_column("battles", sa.Column("revision", sa.Integer(), server_default="0", nullable=False))
    op.add_column("servers", sa.Column("language", sa.Text(), server_default="", nullable=False))
    op.add_column("servers", sa.Column("channels", sa.Text(), server_default="", nullable=False))
    op.add_column("servers", sa.Column("admin_role_id", sa.BigInteger(), nullable=True))
    op.add_column("servers", sa.Column("left_at", sa.BigInteger(), nullable=True))
