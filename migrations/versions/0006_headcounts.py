"""A count of the players who hold each score"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "headcounts",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_headcounts_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "board", "season", "score", name=op.f("pk_headcounts")),
    )
    op.execute(
        "INSERT INTO headcounts (server_id, board, season, score, players)"
        " SELECT server_id, board, season, score, count(*) FROM scores GROUP BY server_id, board, season, score"
    )
