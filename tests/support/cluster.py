"""Throw-away databases on the PostgreSQL server that WILDRING_TEST_POSTGRES_URL names."""

import asyncio
import contextlib
import os
import uuid
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import make_url

from engine.storage.database import Database
from engine.storage.schema import migrate

URL = os.environ.get("WILDRING_TEST_POSTGRES_URL")


async def ask(url, statement):
    """One statement on a connection of its own, as an administrator would run it."""
    import asyncpg

    connection = await asyncpg.connect(url.replace("+asyncpg", "", 1))
    try:
        return await connection.fetchval(statement)
    finally:
        await connection.close()


@contextlib.contextmanager
def databases():
    """Gives a function that creates a database and returns its URL. All are dropped on the way out."""
    names = []

    def create(options=""):
        name = f"wildring_test_{uuid.uuid4().hex}"
        _finish(ask(URL, f"CREATE DATABASE {name} {options}"))
        names.append(name)
        return make_url(URL).set(database=name).render_as_string(hide_password=False)

    try:
        yield create
    finally:
        for name in names:
            _finish(ask(URL, f"DROP DATABASE {name} WITH (FORCE)"))


def copying(template):
    """Options for `create`. By default every page of the copy is written to the log as well."""
    return f"TEMPLATE {template} STRATEGY FILE_COPY"


def migrated(url):
    """Returns the database's name, or on SQLite its path, to use as a template."""

    async def build():
        await migrate(database := Database(url))
        await database.close()

    _finish(build())
    return make_url(url).database


def _finish(work):
    with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop
        return thread.submit(asyncio.run, work).result()
