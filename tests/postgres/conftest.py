import pytest

from engine.storage.database import Database
from tests.support import cluster


@pytest.fixture
def url(settings):
    return settings.database_url


@pytest.fixture
def blank_url():
    """No tables, and a locale whose order is not SQLite's."""
    with cluster.databases() as create:
        yield create("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")


@pytest.fixture
async def database(url):
    database = Database(url)
    yield database
    await database.close()
