"""What tables are declared with."""

from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, Table, Text

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def numbered(name: str, *parts: Any) -> Table:
    """A table whose ids are never used twice, so a stale button or save cannot name a newer row."""
    key = Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    return Table(name, metadata, key, *parts, sqlite_autoincrement=True)


def owned_by(name: str, table: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **options)


def field(name: str, kind: Any, default: Any = None, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default, **options)


def added(name: str, kind: Any, default: str) -> Column[Any]:
    """A column that rows already stored can be given."""
    return Column(name, kind, nullable=False, server_default=default)


def returned() -> tuple[Column[Any], ...]:
    """What admins have sent back of a finished deal: the ids of creatures, and coins."""
    return added("returned_lots", Text, ""), added("returned_coins", BigInteger, "0")


def shown_in() -> tuple[Column[Any], ...]:
    """The public message of an offer, so that it can be closed when the offer is."""
    return Column("channel_id", BigInteger), Column("message_id", BigInteger), added("language", Text, "")
