"""What deleted accounts used of the limits that still run."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from engine.storage.columns import field, metadata, owned_by

carryovers = Table(
    "carryovers",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("mark", BigInteger, primary_key=True),  # a salted hash of the member's id
    field("key", Text, primary_key=True),
    field("amount", BigInteger),
    field("until", BigInteger),
    Column("season", Integer),
)
