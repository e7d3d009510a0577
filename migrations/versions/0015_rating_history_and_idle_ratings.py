"""Rating history and idle ratings"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "rating_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("opponent_id", sa.BigInteger(), nullable=True),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["opponent_id"], ["players.id"], name=op.f("fk_rating_changes_opponent_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_rating_changes_player_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_rating_changes_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rating_changes")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_rating_changes_board", "rating_changes", ["server_id", "board"], unique=False)
    op.create_index(op.f("ix_rating_changes_opponent_id"), "rating_changes", ["opponent_id"], unique=False)
    op.create_index("ix_rating_changes_own", "rating_changes", ["player_id", "board", "season"], unique=False)
    op.add_column("scores", sa.Column("provisional", sa.Boolean(), server_default="0", nullable=False))
    op.add_column("scores", sa.Column("idle_at", sa.BigInteger(), nullable=True))
    op.add_column("scores", sa.Column("kept_rating", sa.BigInteger(), nullable=True))
    op.create_index("ix_scores_idle", "scores", ["server_id", "idle_at"], unique=False)
    duels = "board LIKE 'duel:%'"
    op.execute(f"UPDATE scores SET provisional = TRUE WHERE {duels} AND wins + losses + draws < 5")
    # 0 is "not yet timed". Each server's alarm starts those clocks, so nobody is idle on the day of the upgrade.
    op.execute(
        f"UPDATE scores SET idle_at = 0 WHERE {duels}"
        " AND season = (SELECT season FROM servers WHERE servers.id = scores.server_id)"
    )
    op.execute(
        "INSERT INTO alarms (server_id, kind, subject, due_at, set_at)"
        " SELECT DISTINCT server_id, 'idle_ratings', '', 0, 0 FROM scores WHERE idle_at = 0"
    )
