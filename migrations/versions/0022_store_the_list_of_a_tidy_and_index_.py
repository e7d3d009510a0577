"""Store the list of a tidy, and index radiants and natures"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "tidy_lists",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("shown", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_tidy_lists_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tidy_lists")),
        sa.UniqueConstraint("player_id", name=op.f("uq_tidy_lists_player_id")),
        sqlite_autoincrement=True,
    )
    op.drop_index(op.f("ix_creatures_browsing"), table_name="creatures")
    op.create_index(
        "ix_creatures_browsing",
        "creatures",
        [
            "player_id",
            "number",
            "species",
            "level",
            "iv_total",
            "quality",
            "favourite",
            "nickname_key",
            "radiant",
            "nature",
        ],
        unique=False,
    )
