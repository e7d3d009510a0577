"""What admins have taken from a member, or given back."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Text

from engine.storage.columns import added, field, numbered, owned_by

corrections = numbered(
    "corrections",
    owned_by("player_id", "players"),
    field("at", BigInteger),
    field("cause", Text),  # trade, sale, admin, void or starter
    field("unit", Text),  # creature, coins or points
    field("amount", BigInteger),  # negative for what was taken
    Column("creature_id", BigInteger),
    field("species", Text),  # empty unless it is a creature
    field("level", Integer),
    field("seen", Boolean, False),
    added("reason", Text, ""),
    Index(None, "player_id", "id"),
)


class CorrectionRow(NamedTuple):
    id: int
    player_id: int
    at: int
    cause: str
    unit: str
    amount: int
    creature_id: int | None
    species: str
    level: int
    seen: bool
    reason: str
