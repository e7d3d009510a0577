"""Teams that members have built."""

from typing import NamedTuple

from sqlalchemy import JSON, Integer, Table, Text, UniqueConstraint

from engine.storage.columns import field, metadata, numbered, owned_by
from engine.versioning import Json

built_teams = numbered(
    "built_teams",
    owned_by("player_id", "players"),
    field("number", Integer),
    field("name", Text),  # empty: it goes by its number
    field("turn", Integer),  # a member's highest is the team in use
    field("team", JSON),
    field("typed", Text),  # the code that it came from, if that was not all understood
    UniqueConstraint("player_id", "number"),
)


# A copy, kept to defend a member on a ladder.
built_defences = Table(
    "built_defences",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("format_key", Text, primary_key=True),
    field("team", JSON),
)


class BuiltTeamRow(NamedTuple):
    id: int
    player_id: int
    number: int
    name: str
    turn: int
    team: Json
    typed: str
