"""How long each member has hunted each species."""

from sqlalchemy import Integer, Table, Text

from engine.storage.columns import field, metadata, owned_by

hunts = Table(
    "hunts",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("species", Text, primary_key=True),
    field("misses", Integer),  # encounters spent on it since it last came out
)
