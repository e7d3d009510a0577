import pytest

from tests.support.standin.table import laid


@pytest.fixture
async def table(tmp_path):
    async with laid(tmp_path) as table:
        yield table
