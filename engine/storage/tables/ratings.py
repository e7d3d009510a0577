"""Each member's side of every rated duel and ladder battle: what it moved, and from whom."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text

from engine.storage.columns import added, field, numbered, owned_by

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
    added("lead_change", Integer, "0"),  # 1 or -1; 0 for a draw, or a result that did not count
    added("fought", Boolean, "1"),  # by this member: never by one who gave up
    Index("ix_rating_changes_own", "player_id", "board", "season"),
    Index("ix_rating_changes_board", "server_id", "board"),
)
