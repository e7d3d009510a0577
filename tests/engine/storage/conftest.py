import pytest

from engine.storage.database import Database


@pytest.fixture
async def database(new_database_url):
    database = Database(new_database_url())
    yield database
    await database.close()
