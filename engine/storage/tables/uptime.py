"""When the bot was there for its players. What lies between two rows of a shard is an outage."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Integer, Table

from engine.storage.columns import field, metadata

uptimes = Table(
    "uptimes",
    metadata,
    field("shard_count", Integer, primary_key=True),
    field("shard_id", Integer, primary_key=True),
    field("began_at", BigInteger, primary_key=True),
    field("seen_at", BigInteger),
)


class UptimeRow(NamedTuple):
    shard_count: int
    shard_id: int
    began_at: int
    seen_at: int
