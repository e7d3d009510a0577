"""Connections to PostgreSQL, made to treat values as SQLite does, so that use cases need not know which they have."""

import asyncio
import contextlib
import importlib.util
import re
from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import URL, Column, Integer, NullPool, Text, event, exc, text
from sqlalchemy.dialects.postgresql.asyncpg import PGCompiler_asyncpg
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.ext.compiler import compiles

from config.errors import SetupError
from engine.errors import Unavailable

CONNECT_SECONDS = 2
STATEMENT_SECONDS = 30
KEEPALIVES = {
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
"""The server drops a vanished machine's connections, and with them its locks, after 30 s."""

DISK_FULL, READ_ONLY = "53100", "25006"
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def name_of(url: URL) -> str:
    """For messages: no user, password or options."""
    return URL.create("postgresql", host=url.host, port=url.port, database=url.database).render_as_string()


def pooled_engine(url: URL, connections: int, queue_seconds: float, lock_ms: int, *, read_only: bool) -> AsyncEngine:
    return _engine(
        url,
        {"lock_timeout": str(lock_ms), "default_transaction_read_only": "on" if read_only else "off"},
        {"timeout": CONNECT_SECONDS, "command_timeout": STATEMENT_SECONDS},
        # A writer must see what was committed while it waited for its lock, so only readers keep a snapshot.
        isolation_level="REPEATABLE READ" if read_only else "READ COMMITTED",
        pool_size=connections,
        max_overflow=0,
        pool_timeout=queue_seconds,
    )


@contextlib.asynccontextmanager
async def dedicated(url: URL) -> AsyncIterator[AsyncConnection]:
    """A connection outside the pools, which waits as long as its work takes."""
    settings = {"lock_timeout": "0", "statement_timeout": "0"}
    engine = _engine(url, settings, {"timeout": 5 * CONNECT_SECONDS}, poolclass=NullPool)
    async with connected(engine) as connection:
        yield connection


@contextlib.asynccontextmanager
async def connected(engine: AsyncEngine, *, read_only: bool = False) -> AsyncIterator[AsyncConnection]:
    """Raises Unavailable for every failure that is not the statement's own fault."""
    try:
        connection = await engine.connect()
    except (OSError, ValueError, OverflowError, exc.DBAPIError, exc.TimeoutError) as error:
        raise Unavailable(_cause(error)) from error
    try:
        try:
            yield connection
        finally:
            await asyncio.shield(connection.close())
    except (ConnectionError, TimeoutError) as error:
        raise Unavailable(_cause(error)) from error
    except exc.DBAPIError as error:
        if read_only and _state(error) == READ_ONLY:
            raise
        if error.connection_invalidated or isinstance(error, exc.OperationalError) or _state(error) == READ_ONLY:
            raise Unavailable(_cause(error)) from error
        raise


async def has_committed(engine: AsyncEngine, transaction_id: int) -> bool:
    """Settles a COMMIT whose answer was lost. False as well if the server cannot be asked."""
    for _ in range(5):
        with contextlib.suppress(Unavailable, exc.DBAPIError):
            async with connected(engine) as connection:
                status = await connection.scalar(text("SELECT txid_status(:id)"), {"id": transaction_id})
            if status != "in progress":
                return bool(status == "committed")
        await asyncio.sleep(0.1)
    return False


def _engine(url: URL, settings: dict[str, str], limits: dict[str, int], **options: Any) -> AsyncEngine:
    if not importlib.util.find_spec("asyncpg"):
        raise SetupError("PostgreSQL needs the asyncpg package: in the checkout, run `pip install '.[postgres]'`.")
    arguments = {
        # asyncpg reads the URL itself, so that it takes libpq's options, such as sslmode.
        "dsn": url.set(drivername="postgresql").render_as_string(hide_password=False),
        "server_settings": {"application_name": "wildring", **KEEPALIVES, **settings},
    }
    engine = create_async_engine(
        "postgresql+asyncpg://", connect_args=arguments | limits, hide_parameters=True, **options
    )
    engine.dialect.statement_compiler = _WideIntegers
    event.listen(engine.sync_engine, "connect", _read_sums_as_numbers)
    event.listen(engine.sync_engine, "before_cursor_execute", _replace_unstorable, retval=True)
    return engine


class _WideIntegers(PGCompiler_asyncpg):
    """A typed number too large for a 32-bit column matches no row, where it would have been an error."""

    _inside_function = False

    def visit_function(self, *arguments: Any, **options: Any) -> str:
        """Functions such as substr take only narrow integers."""
        outer, self._inside_function = self._inside_function, True
        try:
            return super().visit_function(*arguments, **options)
        finally:
            self._inside_function = outer

    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> str:
        if isinstance(dbapi_type, Integer) and not self._inside_function:
            return f"{sqltext}::BIGINT"
        return str(super().render_bind_cast(type_, dbapi_type, sqltext))  # type: ignore[no-untyped-call]


@compiles(Text, "postgresql")
def _text_in_code_point_order(_type: Text, _compiler: object, **context: Any) -> str:
    """Whatever the database's locale, so that pages and prefix searches come out as on SQLite."""
    return 'TEXT COLLATE "C"' if isinstance(context.get("type_expression"), Column) else "TEXT"


def _read_sums_as_numbers(connection: Any, _: object) -> None:
    def decode(digits: str) -> float:
        return float(digits) if "." in digits else int(digits)

    connection.run_async(lambda raw: raw.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=decode))


def _replace_unstorable(_: object, _cursor: object, statement: str, values: Any, *_rest: object) -> tuple[str, Any]:
    return statement, _storable(values)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, tuple):
        return tuple(map(_storable, value))
    return list(map(_storable, value)) if isinstance(value, list) else value


def _state(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def _cause(error: Exception) -> str:
    if _state(error) == DISK_FULL:
        return "the database's disk is full"
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    return str(getattr(error, "orig", error)).partition("\n")[0] or "no answer"
