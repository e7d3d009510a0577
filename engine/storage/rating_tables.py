"""Each change of a rating: the chart on a profile, and what the limits on gains are worked out from."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text

from engine.storage.columns import field, numbered, owned_by

rating_changes = numbered(
    "rating_changes",
    owned_by("player_id", "players"),
    field("board", Text),
    field("season", Integer),
    owned_by("server_id", "servers"),
    Column("opponent_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    field("won", Boolean),
    field("change", Integer),
    field("rating", Integer),  # after the change
    field("at", BigInteger),
    Index("ix_rating_changes_own", "player_id", "board", "season"),
    Index("ix_rating_changes_board", "server_id", "board"),
)
