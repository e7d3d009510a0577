"""Creatures for sale, and what became of them."""

from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from engine.storage.columns import field, metadata, numbered, owned_by, returned

BROWSED_BY = ("species", "level", "iv_total", "quality", "nature", "radiant", "expires_at")


def _in_order_of(column: str) -> Index:
    """Holds all that a filter asks, so that browsing in this order reads nothing else, and stops when it has enough."""
    rest = (each for each in ("price", *BROWSED_BY) if each != column)
    return Index(f"ix_listings_by_{column}", "server_id", column, "id", *rest)


def _goods() -> tuple[Column[Any], ...]:
    """A listed creature cannot change, so a copy of what buyers look at stays true and spares a join."""
    return (
        field("species", Text),
        field("level", Integer),
        field("ivs", Text),
        field("iv_total", Integer),
        field("quality", Integer),
        field("nature", Text),
        field("radiant", Boolean),
        field("price", BigInteger),
        field("fee", BigInteger),  # as the seller was told it
    )


# A row is never updated, so its id stands for one creature at one price. It is also the lock on that creature.
listings = numbered(
    "listings",
    owned_by("server_id", "servers"),
    owned_by("seller_id", "players", index=True),
    owned_by("creature_id", "creatures", unique=True),
    *_goods(),
    field("expires_at", BigInteger),
    Index("ix_listings_by_age", "server_id", "id", "price", *BROWSED_BY),
    *map(_in_order_of, ("price", "level", "iv_total", "quality", "species", "radiant")),
    Index(None, "server_id", "expires_at"),
)


class ListingRow(NamedTuple):
    id: int
    server_id: int
    seller_id: int
    creature_id: int
    species: str
    level: int
    ivs: str
    iv_total: int
    quality: int
    nature: str
    radiant: bool
    price: int
    fee: int
    expires_at: int


# Those that sold or ran out. A price outlives the accounts of both parties.
past_listings = Table(
    "past_listings",
    metadata,
    field("id", BigInteger, primary_key=True, autoincrement=False),  # the listing's
    owned_by("server_id", "servers"),
    Column("seller_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL")),
    Column("buyer_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    field("creature_id", BigInteger),
    *_goods(),
    field("sold", Boolean),
    field("closed_at", BigInteger),
    field("seen", Boolean, False),  # by its seller
    *returned(),
    Index(None, "seller_id", "seen"),
    Index("ix_past_listings_recent", "server_id", "sold", "closed_at"),
    Index("ix_past_listings_prices", "server_id", "sold", "species", "closed_at"),
)


class PastListingRow(NamedTuple):
    id: int
    server_id: int
    seller_id: int | None
    buyer_id: int | None
    creature_id: int
    species: str
    level: int
    ivs: str
    iv_total: int
    quality: int
    nature: str
    radiant: bool
    price: int
    fee: int
    sold: bool
    closed_at: int
    seen: bool
    returned_lots: str
    returned_coins: int
