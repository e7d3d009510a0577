"""Replays that members have starred."""

from sqlalchemy import BigInteger, Table

from engine.storage.columns import field, metadata, owned_by

stars = Table(
    "stars",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    owned_by("battle_id", "battles", primary_key=True, index=True),
    field("starred_at", BigInteger),
)
