"""Tournaments, their entrants, and matches of one game or several."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text, UniqueConstraint

from engine.storage.columns import added, field, numbered, owned_by
from engine.versioning import Json


def _player(name: str) -> Column[int]:
    """Null once that member has deleted their account: the bracket keeps its shape."""
    return Column(name, BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True)


tournaments = numbered(
    "tournaments",
    owned_by("server_id", "servers"),
    field("name", Text),
    field("status", Text),
    field("round", Integer, 0),
    Column("starts_at", BigInteger),  # null: when an admin says
    field("plan", JSON),
    Index(None, "server_id", "status"),
)
IS_FRIENDLY = tournaments.c.plan["friendly"].as_boolean().is_(True)


class TournamentRow(NamedTuple):
    id: int
    server_id: int
    name: str
    status: str
    round: int
    starts_at: int | None
    plan: Json


entrants = numbered(
    "entrants",
    owned_by("tournament_id", "tournaments"),
    _player("player_id"),
    field("creature_ids", JSON),
    field("seed", Integer, 0),  # 0 until it starts
    field("out", Text, ""),  # why they are no longer in it, other than by losing
    Column("place", Integer),
    field("prize", BigInteger, 0),
    added("turned_up", Boolean, "0"),  # has checked in for a match, or steered a game
    Column("built_team", JSON(none_as_null=True)),
    added("stays", Boolean, "0"),  # signed up for a weekly cup's next edition too
    UniqueConstraint("tournament_id", "player_id"),
)

matches = numbered(
    "matches",
    owned_by("server_id", "servers", index=True),
    # Null for a challenge's series, whose row goes when it ends.
    Column("tournament_id", BigInteger, ForeignKey("tournaments.id", ondelete="CASCADE"), index=True),
    field("round", Integer, 0),
    _player("first_id"),
    _player("second_id"),
    field("done", Boolean, False),
    field("state", JSON),
)


class MatchRow(NamedTuple):
    id: int
    server_id: int
    tournament_id: int | None
    round: int
    first_id: int | None
    second_id: int | None
    done: bool
    state: Json
