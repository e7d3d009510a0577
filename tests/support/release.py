"""Opens what a release stored. The `make.py` beside its fixtures says how they were played."""

import contextlib
import functools
import itertools
import json
import re
import shutil
import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import discord
import simcord
from alembic import command
from sqlalchemy import MetaData, create_engine, select, text

from cli.demo.members import Shown
from cli.demo.world import World
from config.settings import Settings
from engine.game.admin import revisions
from engine.storage import postgres
from engine.storage.database import Database
from engine.storage.schema import alembic_config
from tests.support import cluster, invariants, playing

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLACEHOLDER = "Posted by the release"


@dataclass(frozen=True)
class Kept:
    """The fixtures of one release."""

    folder: Path
    revision: str
    """Of its database's schema."""
    pack: str | None = None
    """The folder of the pack that it ran on, unless that was the bundled one."""

    @functools.cached_property
    def facts(self):
        return self.read_json("facts.json")

    def read_json(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def query(self, statement):
        """Rows of the database exactly as the release left it."""
        with contextlib.closing(self._connect()) as connection:
            return connection.execute(statement).fetchall()

    @contextlib.asynccontextmanager
    async def settings(self, folder):
        """Settings for the release's pack and a copy of its database, not yet migrated, on the backend under test."""
        with cluster.databases() as create:
            if cluster.URL:
                url = create()
                async with postgres.dedicated(Database(url).url) as connection:
                    await connection.run_sync(self._fill_postgres)
                    await connection.commit()
            else:
                url = f"sqlite+aiosqlite:///{shutil.copyfile(self.folder / 'database.sqlite', folder / 'release.db')}"
            yield self._settings_at(url)

    @contextlib.contextmanager
    def copy_of(self, template, folder):
        """Settings for a copy of what `cluster.migrated` made of the release's database."""
        with cluster.databases() as create:
            if cluster.URL:
                yield self._settings_at(create(cluster.copying(template)))
            else:
                yield self._settings_at(f"sqlite+aiosqlite:///{shutil.copy(template, folder / 'release.db')}")

    def _settings_at(self, url):
        return Settings(_env_file=None, database_url=url, **{"pack": self.folder / self.pack} if self.pack else {})

    def _connect(self):
        return sqlite3.connect(f"file:{self.folder / 'database.sqlite'}?immutable=1", uri=True)

    def _fill_postgres(self, connection):
        """Both schemas are reflected, because today's tables may no longer be the release's."""
        command.upgrade(alembic_config(connection), self.revision)
        old, new = MetaData(), MetaData()
        new.reflect(connection)
        engine = create_engine("sqlite://", creator=self._connect)
        with engine.connect() as source:
            old.reflect(source)
            for table in (each for each in new.sorted_tables if each.name != "alembic_version"):
                # A None given for a JSON column would be stored as JSON's null, not SQL's.
                rows = source.execute(select(old.tables[table.name])).mappings()
                given = [{name: value for name, value in row.items() if value is not None} for row in rows]
                for _, alike in itertools.groupby(given, key=list):
                    connection.execute(table.insert(), list(alike))
        engine.dispose()
        for table, last in self.query("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            setting = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)")
            connection.execute(setting, {"table": table, "last": last})


RELEASE_94C3FCB = Kept(FIXTURES / "release_94c3fcb", revision="0006", pack="pack")
RELEASE_CBF52CD = Kept(FIXTURES / "release_cbf52cd", revision="0026")

# Names without a release are those of the first.
FOLDER, FACTS = RELEASE_94C3FCB.folder, RELEASE_94C3FCB.facts
read_json, query, release_settings = RELEASE_94C3FCB.read_json, RELEASE_94C3FCB.query, RELEASE_94C3FCB.settings


@dataclass
class Release:
    """The release's server, just after the upgrade."""

    kept: Kept
    world: World
    members: dict
    """By their names in facts.json."""
    posted: dict
    """The messages that the release left, by their ids."""
    model: invariants.Model = field(default_factory=invariants.Model)

    async def stored(self, name):
        """The member's export, as it is now."""
        return await playing.stored(self.world, self.members[name])

    async def gained(self, name):
        """Coins, since the release stopped."""
        return (await self.stored(name))["coins"] - self.kept.facts["exports"][name]["coins"]

    async def added(self, name, key):
        """What a list in the member's export has gained since the release stopped, by the entries' ids."""
        old = {each["id"] for each in self.kept.facts["exports"][name][key]}
        return [each for each in (await self.stored(name))[key] if each["id"] not in old]

    @property
    def messages(self):
        """The message of each live battle, by the battle's id."""
        battles = self.kept.query("SELECT battle_id, message_id FROM checkpoints")
        return {battle: self.posted[message] for battle, message in battles}

    @property
    def spawn(self):
        return self.posted[self.kept.query("SELECT message_id FROM spawns")[0][0]]

    async def let_new_accounts_give(self):
        """The members' ids were made on the day that the data was."""
        admin = self.world.who(self.members["Admin"])
        await revisions.set_values(self.world.game, admin, {"social.new_account_days": "0"})

    async def run_down(self):
        """Every battle under way reaches its end, on standing orders."""
        await self.world.wait(1)
        self.world.skip(300)
        await self.world.wait(3)

    def named(self, message):
        """One of the `named_messages` in facts.json."""
        return self.posted[self.kept.facts["named_messages"][message]]

    async def press_on(self, name, message, prefix, *values):
        """Press a button that the release left on a named message, whatever it shows by now. Returns any answer."""
        shown = self.named(message)
        (controls,) = (each["controls"] for each in self.kept.facts["messages"] if each["id"] == shown.id)
        custom_id = next(each for each in controls if each.startswith(prefix))
        result = await self.members[name].press_stale(shown, custom_id, *values)
        return result.response and Shown(result.response)

    async def press_old(self, name, custom_id, *values):
        """Press a button that the release posted, on a message of its own. Returns the answer."""
        member = self.members[name]
        result = await member.press_stale(_post(member.env, member.channel), custom_id, *values)
        return Shown(result.response)


async def upgrade(world, settings, kept=RELEASE_94C3FCB):
    """Restarts an unused `world` on `kept.settings`, with the release's server, members, messages and time."""
    facts, env = kept.facts, world.env
    assert facts.get("application", world.bot.application_id) == world.bot.application_id
    world.skip((facts["now"] - world.clock.now()) / 1000)
    env.backend._reserved_ids.discard(facts["guild"])  # simcord may have given that id to one of today's commands
    world.guild = env.create_guild("Wildring", id=facts["guild"])
    with _next_id(env, facts["channel"]):
        world.channel = world.guild.create_text_channel("arena")
    if "champion_role" in facts:
        with _next_id(env, facts["champion_role"]):
            world.guild.create_role("Champion")
    members = {}
    for name, user_id in facts["members"].items():
        with _next_id(env, user_id):
            user = env.create_user(name)
        with mock.patch.object(env, "create_user", return_value=user):
            members[name] = await world.member(name, admin=name == "Admin")
    posted = _restore_messages(world, kept)
    world.settings = settings
    await world.restart()
    return Release(kept, world, members, posted)


def _restore_messages(world, kept):
    """Without their buttons, so that any button on screen was drawn by today's bot."""
    env, facts, posted = world.env, kept.facts, {}
    unrecorded = kept.query("SELECT message_id FROM checkpoints UNION SELECT message_id FROM spawns")
    owners = {message: None for (message,) in unrecorded}
    owners |= {each["id"]: facts["members"].get(each["only_for"]) for each in facts.get("messages", ())}
    for message, owner in sorted(owners.items()):
        with _next_id(env, message):
            posted[message] = _post(env, world.channel, owner)
    if "messages" in facts:
        _restore_tokens(world, kept, owners)
    return posted


def _restore_tokens(world, kept, owners):
    """Discord honours a token after a restart. One with no private message stays unknown, as if it had expired."""
    for token, refs in itertools.groupby(sorted(_stored_refs(kept)), key=lambda ref: ref[0]):
        messages = {message: follow_up for _, message, follow_up in refs}
        if owner := next(filter(None, map(owners.get, messages)), None):
            with _next_id(world.env, int(token.rpartition("_")[2])):
                asked = world.env.backend.new_interaction(3, world.channel.id, owner, world.guild.id)
            asked.responded = True
            asked.message_id = next((message for message, follow_up in messages.items() if not follow_up), None)
            asked.followup_ids = [message for message, follow_up in messages.items() if follow_up]


def _stored_refs(kept):
    """As (token, message, whether it is a follow-up)."""
    for table in ("checkpoints", "queue_entries"):
        yield from kept.query(f"SELECT token, message_id, follow_up FROM {table}")
    for table, column in (("checkpoints", "panels"), ("drafts", "state")):
        parts = ", ".join(f"json_extract({column}, path || '.{key}')" for key in ("token", "message_id", "follow_up"))
        yield from kept.query(f"SELECT {parts} FROM {table}, json_tree({column}) WHERE key = 'token'")


def _next_id(env, snowflake):
    env.backend._reserved_ids.add(snowflake)
    return mock.patch.object(env.backend, "snowflake", return_value=snowflake)


def _post(env, channel, only_for=None):
    private = {}
    if only_for:
        user = simcord.backend.serializers.user_payload(env.backend.users[only_for])
        asked = {"id": "1", "type": 3, "user": user, "authorizing_integration_owners": {}}
        private = {"flags": discord.MessageFlags(ephemeral=True).value, "interaction_metadata": asked}
    message = env.backend.create_message(channel.id, env.backend.bot_user.id, PLACEHOLDER, **private)
    return Shown(simcord.ResponseMessage(env, message))


def in_order(exports):
    """An export lists scores and runs in whatever order the database gives them."""
    return {
        name: each
        | {
            "scores": sorted(each["scores"], key=lambda score: (score["board"], score["season"])),
            "runs": sorted(each["runs"], key=lambda run: run["state"]["kind"]),
        }
        for name, each in exports.items()
    }


def figures(screen):
    """The numbers on a screen, in any order. How many pages there are is layout."""
    return Counter(re.findall(r"\d+(?:[.:]\d+)?", re.sub(r"Page \d+/\d+", "", screen)))


def logged(page):
    """Pages are longer now, so only the lines of the log are the same."""
    lines = [each for each in page.splitlines() if each.startswith("`0:")]
    assert lines
    return "\n".join(lines)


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


def without_unchosen_moves(release, exports):
    """Where an owner chose neither moves nor orders, the game picks them by today's balance."""
    chosen = {each for (each,) in release.query("SELECT id FROM creatures WHERE moves != '' OR orders != ''")}
    exports = json.loads(json.dumps(exports))
    for creature in (each for member in exports.values() for each in member["creatures"] if each["id"] not in chosen):
        del creature["moves"], creature["orders"]
    return exports
