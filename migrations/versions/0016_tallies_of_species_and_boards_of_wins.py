"""Tallies of species and boards of wins"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "species_tallies",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("species", sa.Text(), nullable=False),
        sa.Column("teams", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_species_tallies_server_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "board", "season", "species", name=op.f("pk_species_tallies")),
    )
    op.execute(
        "INSERT INTO scores (player_id, board, season, server_id, score, mu, sigma, wins, losses, draws)"
        " SELECT player_id, 'wins' || substr(board, 5), season, server_id, wins, 0, 0, 0, 0, 0"
        " FROM scores WHERE substr(board, 1, 4) = 'duel' AND wins > 0"
    )
    op.execute(
        "INSERT INTO headcounts (server_id, board, season, score, players)"
        " SELECT server_id, board, season, score, count(*) FROM scores WHERE substr(board, 1, 4) = 'wins'"
        " GROUP BY server_id, board, season, score"
    )
