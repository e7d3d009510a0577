import pytest

from tests.support.release import release_settings, upgrade


@pytest.fixture
async def old_settings(tmp_path):
    async with release_settings(tmp_path) as settings:
        yield settings


@pytest.fixture
async def release(old_settings, world):
    """`old_settings` comes first, so that its database outlives the bot."""
    return await upgrade(world, old_settings)
