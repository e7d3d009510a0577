"""Places and leads on boards of ratings"""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"

DUELS = "board LIKE 'duel:%'"
RUNNING = "season = (SELECT season FROM servers WHERE servers.id = scores.server_id)"


def upgrade() -> None:
    _places()
    op.add_column("rating_changes", sa.Column("lead_change", sa.Integer(), server_default="0", nullable=False))
    op.add_column("rating_changes", sa.Column("fought", sa.Boolean(), server_default="1", nullable=False))
    op.execute("UPDATE rating_changes SET lead_change = 1 WHERE won")
    op.execute(
        "UPDATE rating_changes SET lead_change = -1 WHERE NOT won AND (opponent_id IS NULL AND change < 0 OR EXISTS ("
        " SELECT 1 FROM rating_changes theirs WHERE theirs.player_id = rating_changes.opponent_id"
        " AND theirs.board = rating_changes.board AND theirs.season = rating_changes.season"
        " AND theirs.at = rating_changes.at AND theirs.won))"
    )
    _ladder_battles()


def _places() -> None:
    op.add_column("scores", sa.Column("duels_missing", sa.Integer(), server_default="0", nullable=False))
    op.add_column("scores", sa.Column("days_out", sa.Integer(), server_default="0", nullable=False))
    played = "wins + losses + draws"
    op.execute(f"UPDATE scores SET duels_missing = 3 - ({played}) WHERE {DUELS} AND {RUNNING} AND {played} < 3")
    # The idle get their rating back. They lose their place at the next duel, or stay off a finished season's top.
    op.execute(f"UPDATE scores SET days_out = 14 WHERE kept_rating IS NOT NULL AND {RUNNING}")
    op.execute(
        f"UPDATE scores SET duels_missing = 1 WHERE kept_rating IS NOT NULL AND NOT {RUNNING} AND NOT EXISTS ("
        " SELECT 1 FROM season_places won WHERE won.player_id = scores.player_id AND won.season = scores.season)"
    )
    op.execute("UPDATE scores SET score = kept_rating WHERE kept_rating IS NOT NULL")
    op.execute(f"DELETE FROM headcounts WHERE {DUELS}")
    op.execute(
        "INSERT INTO headcounts (server_id, board, season, score, players)"
        f" SELECT server_id, board, season, score, count(*) FROM scores WHERE {DUELS} AND duels_missing = 0"
        " GROUP BY server_id, board, season, score"
    )
    op.execute("DELETE FROM alarms WHERE kind = 'idle_ratings'")
    op.drop_index("ix_scores_idle", "scores")
    op.drop_index("ix_scores_ranking", "scores")
    for column in ("provisional", "idle_at", "kept_rating"):
        op.drop_column("scores", column)
    ranking = ["server_id", "board", "season", sa.text("score DESC"), "player_id", "duels_missing"]
    op.create_index("ix_scores_ranking", "scores", ranking)  # type: ignore[arg-type]


def _ladder_battles() -> None:
    """Each side's points after a battle are worked back from today's."""
    side = (
        "SELECT id, {own} AS player_id, {other} AS opponent_id, 'ladder:' || format_key AS board, season, day,"
        " {sign} * points AS change, {sign} * CASE result WHEN 'win' THEN 1 WHEN 'loss' THEN -1 ELSE 0 END AS step"
        " FROM ladder_fights WHERE result IS NOT NULL"
    )
    attacks = side.format(own="attacker_id", other="defender_id", sign=1)
    defences = side.format(own="defender_id", other="attacker_id", sign=-1)
    op.execute(
        "INSERT INTO rating_changes"
        " (player_id, board, season, server_id, opponent_id, won, change, rating, at, lead_change)"
        " SELECT player_id, board, season, server_id, opponent_id, step = 1, change,"
        " score + change - sum(change) OVER (PARTITION BY player_id, board, season ORDER BY id DESC),"
        " CAST(day AS BIGINT) * 86400000, step"
        f" FROM ({attacks} UNION ALL {defences}) sides JOIN scores USING (player_id, board, season) ORDER BY id"
    )
