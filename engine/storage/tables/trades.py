"""Trades between two members."""

from typing import NamedTuple

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer

from engine.storage.columns import field, numbered, owned_by, returned, shown_in
from engine.versioning import Json

trades = numbered(
    "trades",
    owned_by("server_id", "servers", index=True),
    # Null once that member has deleted their account: the other keeps the record.
    Column("first_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("second_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    field("version", Integer, 0),  # counts changes to the offers; a confirmation is of one version
    field("offers", JSON),
    field("expires_at", BigInteger),
    Column("done_at", BigInteger, index=True),  # null while it is open
    *shown_in(),
    *returned(),
)


class TradeRow(NamedTuple):
    id: int
    server_id: int
    first_id: int | None
    second_id: int | None
    version: int
    offers: list[Json]
    expires_at: int
    done_at: int | None
    channel_id: int | None
    message_id: int | None
    language: str
    returned_lots: str
    returned_coins: int
