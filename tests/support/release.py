"""Opens what release 94c3fcb stored. `make.py`, beside the fixtures, says how they were played."""

import contextlib
import json
import shutil
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import simcord
from alembic import command
from sqlalchemy import MetaData, create_engine, select, text

from cli.demo.members import Shown
from config.settings import Settings
from engine.storage import postgres
from engine.storage.database import Database
from engine.storage.schema import alembic_config
from tests.support import cluster

FOLDER = Path(__file__).parents[1] / "fixtures" / "release_94c3fcb"
REVISION = "0006"
READ_ONLY = f"file:{FOLDER / 'database.sqlite'}?immutable=1"


def read_json(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


FACTS = read_json("facts.json")


def query(statement):
    """Rows of the database exactly as the release left it."""
    with contextlib.closing(sqlite3.connect(READ_ONLY, uri=True)) as connection:
        return connection.execute(statement).fetchall()


@contextlib.asynccontextmanager
async def release_settings(folder):
    """Settings for the release's pack and a copy of its database, not yet migrated, on the backend under test."""
    with cluster.databases() as create:
        if cluster.URL:
            url = create()
            async with postgres.dedicated(Database(url).url) as connection:
                await connection.run_sync(_fill_postgres)
                await connection.commit()
        else:
            url = f"sqlite+aiosqlite:///{shutil.copyfile(FOLDER / 'database.sqlite', folder / 'release.db')}"
        yield Settings(_env_file=None, database_url=url, pack=FOLDER / "pack")


def _fill_postgres(connection):
    """Both schemas are reflected, because today's tables may no longer be the release's."""
    command.upgrade(alembic_config(connection), REVISION)
    old, new = MetaData(), MetaData()
    new.reflect(connection)
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(READ_ONLY, uri=True))
    with engine.connect() as source:
        old.reflect(source)
        for table in new.sorted_tables:
            rows = source.execute(select(old.tables[table.name])).mappings().all()
            for row in rows if table.name != "alembic_version" else ():
                # A None given for a JSON column would be stored as JSON's null, not SQL's.
                connection.execute(table.insert(), {name: value for name, value in row.items() if value is not None})
    engine.dispose()
    for table, last in query("SELECT name, seq FROM sqlite_sequence"):
        setting = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)")
        connection.execute(setting, {"table": table, "last": last})


@dataclass
class Release:
    """The release's server, just after the upgrade."""

    members: dict
    """By their names in facts.json."""
    messages: dict
    """The message of each live battle, by the battle's id."""
    spawn: Shown

    async def press_old(self, name, custom_id, *values):
        """Press a button that the release posted, on a message of its own. Returns the answer."""
        member = self.members[name]
        result = await member.press_stale(_post(member.env, member.channel), custom_id, *values)
        return Shown(result.response)


async def upgrade(world, settings):
    """Restarts an unused `world` on `release_settings`, with the release's server, members, messages and time."""
    world.skip((FACTS["now"] - world.clock.now()) / 1000)
    world.env.backend._reserved_ids.discard(FACTS["guild"])  # simcord may have given that id to one of today's commands
    world.guild = world.env.create_guild("Wildring", id=FACTS["guild"])
    with _next_id(world.env, FACTS["channel"]):
        world.channel = world.guild.create_text_channel("arena")
    members = {}
    for name, user_id in FACTS["members"].items():
        with _next_id(world.env, user_id):
            user = world.env.create_user(name)
        with mock.patch.object(world.env, "create_user", return_value=user):
            members[name] = await world.member(name, admin=name == "Admin")

    def restore(message_id):
        with _next_id(world.env, message_id):
            return _post(world.env, world.channel)

    messages = {battle: restore(message) for battle, message in query("SELECT battle_id, message_id FROM checkpoints")}
    spawn = restore(*query("SELECT message_id FROM spawns")[0])
    world.settings = settings
    await world.restart()
    return Release(members, messages, spawn)


def _next_id(env, snowflake):
    return mock.patch.object(env.backend, "snowflake", return_value=snowflake)


def _post(env, channel):
    message = env.backend.create_message(channel.id, env.backend.bot_user.id, "Posted by the release")
    return Shown(simcord.ResponseMessage(env, message))


def missing(old, new, path=""):
    """Where `new` lacks or changes anything in the JSON value `old`. Keys that were added do not count."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            fault
            for key, value in old.items()
            for fault in (missing(value, new[key], f"{path}/{key}") if key in new else [f"{path}/{key} is gone"])
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for index, value in enumerate(old) for fault in missing(value, new[index], f"{path}/{index}")]
    return [] if old == new else [f"{path} was {old!r} and is {new!r}"]
