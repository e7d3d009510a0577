"""Finding an opponent: the queue, and the ladder of defence teams."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by

queue_entries = numbered(
    "queue_entries",
    owned_by("server_id", "servers", index=True),
    owned_by("player_id", "players", unique=True),
    field("user_id", BigInteger),
    field("format_key", Text),
    field("any_rating", Boolean, False),  # they took the open invitation
    field("joined_at", BigInteger),
    field("expires_at", BigInteger),
    field("seen_at", BigInteger, 0),  # their last command or press; 0 once they have played something else
    Column("partner_id", BigInteger),  # the entry that this one is held for
    Column("asked_until", BigInteger),
    field("channel_id", BigInteger),
    field("language", Text),
    Column("message_id", BigInteger),  # their private screen; nobody is paired before it is shown
    field("token", Text, ""),
    field("token_at", BigInteger, 0),
    field("follow_up", Boolean, False),
)


class QueueEntryRow(NamedTuple):
    id: int
    server_id: int
    player_id: int
    user_id: int
    format_key: str
    any_rating: bool
    joined_at: int
    expires_at: int
    seen_at: int
    partner_id: int | None
    asked_until: int | None
    channel_id: int
    language: str
    message_id: int | None
    token: str
    token_at: int
    follow_up: bool


ladder_teams = Table(
    "ladder_teams",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("format_key", Text, primary_key=True),
    field("position", Integer, primary_key=True),
    owned_by("creature_id", "creatures", index=True),
)

# The defenders whom a member may choose from, kept so that looking again does not draw others.
ladder_offers = Table(
    "ladder_offers",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("format_key", Text, primary_key=True),
    owned_by("defender_id", "players", primary_key=True, index=True),
    field("day", Integer),
)

ladder_fights = numbered(
    "ladder_fights",
    owned_by("attacker_id", "players", index=True),
    Column("defender_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("battle_id", BigInteger, ForeignKey("battles.id", ondelete="CASCADE"), index=True),  # null during a draft
    field("format_key", Text),
    field("season", Integer),
    field("day", Integer),
    Column("result", Text),  # the attacker's
    field("points", Integer, 0),  # from the defender to the attacker
)


class LadderFightRow(NamedTuple):
    id: int
    attacker_id: int
    defender_id: int | None
    battle_id: int | None
    format_key: str
    season: int
    day: int
    result: str | None
    points: int
