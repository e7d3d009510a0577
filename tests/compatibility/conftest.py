import contextlib

import pytest
import pytest_asyncio

from engine.game import startup
from tests.support import cluster, invariants
from tests.support.playing import ManualClock
from tests.support.release import RELEASE_94C3FCB, RELEASE_CBF52CD, release_settings, upgrade


@pytest.fixture
async def old_settings(tmp_path):
    async with release_settings(tmp_path) as settings:
        yield settings


@contextlib.asynccontextmanager
async def migrated_once(kept, tmp_path_factory):
    """Migrating takes longer than most tests, and gives the same rows every time."""
    async with kept.settings(tmp_path_factory.mktemp("release")) as settings:
        yield cluster.migrated(settings.database_url)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def release_template(tmp_path_factory):
    async with migrated_once(RELEASE_94C3FCB, tmp_path_factory) as template:
        yield template


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def cbf52cd_template(tmp_path_factory):
    async with migrated_once(RELEASE_CBF52CD, tmp_path_factory) as template:
        yield template


@pytest.fixture
def migrated_settings(release_template, tmp_path):
    with RELEASE_94C3FCB.copy_of(release_template, tmp_path) as settings:
        yield settings


@pytest.fixture
async def release(migrated_settings, world):
    """`migrated_settings` comes first, so that its database outlives the bot."""
    return await upgrade(world, migrated_settings)


@pytest.fixture
def cbf52cd_settings(cbf52cd_template, tmp_path):
    with RELEASE_CBF52CD.copy_of(cbf52cd_template, tmp_path) as settings:
        yield settings


@pytest.fixture
async def cbf52cd_game(cbf52cd_settings, surprises):
    """Migrated, at the moment that the release stopped. No battle resumes and no alarm rings."""
    game = startup.build_game(cbf52cd_settings, clock := ManualClock())
    clock.ms = RELEASE_CBF52CD.facts["now"]
    try:
        await startup.prepare(game)
        yield game
    finally:
        await game.database.close()


@pytest.fixture
async def cbf52cd(cbf52cd_settings, world):
    """Every invariant is checked after the upgrade, and again when the test has played."""
    release = await upgrade(world, cbf52cd_settings, RELEASE_CBF52CD)
    players = dict(RELEASE_CBF52CD.query("SELECT name, id FROM players"))
    for name, player in players.items():
        release.model.gifts[player] = RELEASE_CBF52CD.facts["gifts"].get(name, 0)
    await invariants.check_all(world.game, release.model)
    yield release
    ((spawned,),) = RELEASE_CBF52CD.query("SELECT json_extract(wild, '$.species') FROM spawns")
    for name in ("Helper", "Newcomer"):  # the invariants know nothing of spawns
        won = [each for each in await release.added(name, "creatures") if each["species"] == spawned]
        release.model.gifts[players[name]] += len(won)
    await invariants.check_all(world.game, release.model)
