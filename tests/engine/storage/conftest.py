import pytest

from engine.storage.database import Database
from engine.storage.schema import migrate


@pytest.fixture
async def database(tmp_path):
    database = Database(f"sqlite+aiosqlite:///{tmp_path / 'new folder' / 'arena.db'}")
    await migrate(database)
    yield database
    await database.close()
