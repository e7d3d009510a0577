"""Owned creatures, teams and the codex."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Index, Integer, Table, Text, UniqueConstraint

from engine.storage.columns import added, field, metadata, numbered, owned_by

creatures = numbered(
    "creatures",
    owned_by("player_id", "players"),
    field("number", Integer),
    field("species", Text),
    field("level", Integer),
    field("ivs", Text),
    field("iv_total", Integer),
    field("quality", Integer),
    field("nature", Text),
    field("nickname", Text, ""),
    field("nickname_key", Text, ""),
    field("favourite", Boolean, False),
    field("moves", Text, ""),  # empty: the default set for its level
    field("orders", Text, ""),  # empty: the default orders
    field("caught_at", BigInteger),
    added("xp", Integer, "0"),  # toward the next level
    added("radiant", Boolean, "0"),
    added("moves_level", Integer, "0"),  # its level when `moves` were chosen
    UniqueConstraint("player_id", "number"),
    # All that a collection is sorted, filtered or searched by: its rows lie scattered through the table.
    Index(
        "ix_creatures_browsing",
        *("player_id", "number", "species", "level", "iv_total", "quality", "favourite", "nickname_key"),
        *("radiant", "nature"),
    ),
)


lineups = Table(
    "lineups",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("name", Text, primary_key=True),  # empty: the team in use
    owned_by("creature_id", "creatures", primary_key=True, index=True),
    field("position", Integer),
)


codex = Table(
    "codex",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("species", Text, primary_key=True),
)


class CreatureRow(NamedTuple):
    id: int
    player_id: int
    number: int
    species: str
    level: int
    ivs: str
    iv_total: int
    quality: int
    nature: str
    nickname: str
    nickname_key: str
    favourite: bool
    moves: str
    orders: str
    caught_at: int
    xp: int
    radiant: bool
    moves_level: int
