import asyncio
import gc
import itertools
import logging
import shutil

import pytest

from cli.demo import open_world
from cogs.live.stage_stock import StageStock
from cogs.runtime.films import maker
from config.settings import Settings
from engine.content.pack import files as pack_files
from engine.game import startup
from engine.game.battles import advance
from engine.storage import database
from tests.support import cluster, shortcuts
from tests.support.playing import ManualClock, join
from tests.support.suites import LONGEST, MARKED, SQLITE_IS_ENOUGH


def pytest_configure():
    shortcuts.keep_bytecode()
    shortcuts.share_compiled_statements()
    shortcuts.share_translated_commands()
    shortcuts.keep_interrupts_from_asyncio()
    shortcuts.copy_payloads_as_trees()
    gc.set_threshold(50_000)


def pytest_itemcollected(item):
    for marker, starts in MARKED.items():
        if item.nodeid.startswith(starts) and not (marker == "both_databases" and _once_is_enough(item)):
            item.add_marker(marker)


def _once_is_enough(item):
    """Every fixture that gives a database asks for `tmp_path`."""
    return item.nodeid.startswith(SQLITE_IS_ENOUGH) or "tmp_path" not in item.fixturenames


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """Each test builds a whole bot, which would set off collections that walk every imported module."""
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and not cluster.URL:
        pytest.skip("needs WILDRING_TEST_POSTGRES_URL")
    if item.get_closest_marker("sqlite") and cluster.URL:
        pytest.skip("is about SQLite")


def settings_for(path):
    return Settings(_env_file=None, database_url=f"sqlite+aiosqlite:///{path}")


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, migrated once and copied for each test."""
    return cluster.migrated(settings_for(tmp_path_factory.mktemp("template") / "arena.db").database_url)


@pytest.fixture(scope="session")
def postgres_template():
    with cluster.databases() as create:
        yield cluster.migrated(create())


@pytest.fixture
def new_database_url(request, tmp_path):
    """Makes an empty, migrated database on each call: PostgreSQL if WILDRING_TEST_POSTGRES_URL is set."""
    if cluster.URL:
        template = request.getfixturevalue("postgres_template")
        with cluster.databases() as create:
            yield lambda: create(cluster.copying(template))
    else:
        template = request.getfixturevalue("migrated")
        names = itertools.chain(["arena.db"], (f"{number}.db" for number in itertools.count()))
        yield lambda: f"sqlite+aiosqlite:///{shutil.copy(template, tmp_path / next(names))}"


@pytest.fixture
def settings(new_database_url):
    return Settings(_env_file=None, database_url=new_database_url())


@pytest.fixture
def surprises():
    """Errors that the bot logged. A test that expects one takes it out of the list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, logging.Formatter().format(records[0])


@pytest.fixture(autouse=True)
def _no_stages(request, monkeypatch):
    """Drawing costs time, so a bot acts as under load unless its test asks for `stages`."""
    if "stages" not in request.fixturenames:
        monkeypatch.setattr(StageStock, "is_strained", lambda _: True)


@pytest.fixture
def stages():
    """Battles have their pictures."""


@pytest.fixture(autouse=True)
def _clocks_start_at_once(request, monkeypatch):
    """Most tests leave a solo battle to its standing orders, and are spared the wait for a first tap."""
    if "first_tap" not in request.fixturenames:
        monkeypatch.setattr(advance, "FIRST_TAP_MS", 0)


@pytest.fixture
def first_tap():
    """Solo battles wait for their player, and a first one offers its guided fight."""


@pytest.fixture
def unflushed(monkeypatch):
    """No test cuts the power, so its commits need not wait for the disk."""
    monkeypatch.setattr(database, "WRITER_PRAGMAS", (*database.WRITER_PRAGMAS, "synchronous=OFF"))


@pytest.fixture
async def game(settings, surprises, unflushed):
    """The use cases alone, on a clock that moves only when told to."""
    game = startup.build_game(settings, ManualClock())
    game.new_seed = itertools.count(1).__next__
    yield game
    await game.database.close()


@pytest.fixture
def undrawn_films(monkeypatch):
    """They are planned, but not drawn."""
    monkeypatch.setattr(maker, "Worker", shortcuts.IdleWorker)


@pytest.fixture
def untried_pictures(monkeypatch):
    """For a pack with the bundled art, which takes over a second to draw on trial at each reading."""
    monkeypatch.setattr(pack_files, "check_pictures", lambda paths, findings: None)


@pytest.fixture
async def world(settings, surprises, unflushed, undrawn_films):
    """The real cogs on a simulated Discord."""
    # pytest sets up and tears down in different tasks, but virtual time must be left in the one that entered it.
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold():
        async with open_world(settings) as world:
            opened.set_result(world)
            await finished.wait()

    holder = asyncio.create_task(hold())
    await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
    if opened.done():
        opened.result().game.new_seed = itertools.count(1).__next__
        yield opened.result()
    finished.set()
    await holder


@pytest.fixture
async def ana(world):
    return await join(world, "Ana")


@pytest.fixture
async def bo(world):
    return await join(world, "Bo", starter=1)
