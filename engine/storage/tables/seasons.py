"""Seasons: when they end, how they ended, and who has the champion role."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by

season_settings = Table(
    "season_settings",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("period", Text, ""),  # empty: seasons end by hand
    field("weekday", Integer, 0),
    field("hour", Integer, 0),
    Column("role_id", BigInteger),
    field("role_trouble", Text, ""),  # why the role last failed to move
)


class SeasonSettingsRow(NamedTuple):
    server_id: int
    period: str = ""
    weekday: int = 0
    hour: int = 0
    role_id: int | None = None
    role_trouble: str = ""


past_seasons = Table(
    "past_seasons",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("season", Integer, primary_key=True),
    field("ended_at", BigInteger),
    field("format", Text),
    field("format_name", Text),  # as it was then: the format may be deleted
)


class PastSeasonRow(NamedTuple):
    server_id: int
    season: int
    ended_at: int
    format: str
    format_name: str


season_places = numbered(
    "season_places",
    owned_by("server_id", "servers"),
    field("season", Integer),
    # A deleted account leaves its place empty, so that nobody else seems to have won it.
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    field("place", Integer),
    field("score", BigInteger),
    field("coins", BigInteger),
)
Index("ix_season_places_season", season_places.c.server_id, season_places.c.season)

# Written before Discord is asked to give the role, and deleted after it has taken it back.
role_holders = Table(
    "role_holders",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("role_id", BigInteger, primary_key=True),
    field("user_id", BigInteger, primary_key=True),
)


class RoleHolderRow(NamedTuple):
    server_id: int
    role_id: int
    user_id: int
