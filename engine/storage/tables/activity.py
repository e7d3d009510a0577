"""How much each server plays. Days are counted from 1970, in the server's time zone."""

from sqlalchemy import BigInteger, Integer, Table, Text

from engine.storage.columns import field, metadata, owned_by

# These name nobody, and outlive the accounts that they count.
activity_totals = Table(
    "activity_totals",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("day", Integer, primary_key=True),
    field("key", Text, primary_key=True),
    field("amount", BigInteger),
)


# What the totals have counted of a player, so that they count it once.
activity_marks = Table(
    "activity_marks",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("first_day", Integer),
    field("last_day", Integer),
    field("steps", Integer),
)
