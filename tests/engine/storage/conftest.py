import pytest

from engine.storage.database import Database
from engine.storage.schema import migrate
from tests.support import cluster


@pytest.fixture
async def database(tmp_path):
    with cluster.databases() as create:
        database = Database(create() if cluster.URL else f"sqlite+aiosqlite:///{tmp_path / 'new folder' / 'arena.db'}")
        await migrate(database)
        yield database
        await database.close()
