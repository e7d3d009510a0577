import shutil
from pathlib import Path

import pytest
from sqlalchemy import text

from config.errors import SetupError
from engine.game import startup, surroundings
from tests.conftest import settings_for


async def test_a_released_database_is_known_by_the_application_that_synced_its_commands(game):
    await startup.remember(game, "commands:1", "")
    await surroundings.check_application(game.database, 1, has_run=True)
    with pytest.raises(SetupError, match="application 1, and DISCORD_TOKEN is of 2"):
        await surroundings.check_application(game.database, 2, has_run=True)
    await startup.remember(game, "commands:2", "")
    with pytest.raises(SetupError, match="1 and 2"):
        await surroundings.check_application(game.database, 2, has_run=True)
    await surroundings.record_application(game, 2)
    await surroundings.check_application(game.database, 2, has_run=True)


@pytest.mark.postgres
async def test_tables_made_anew_count_as_a_restore(game):
    assert await startup.note_start(game) == await startup.note_start(game) == ""
    async with game.database.write() as tx:
        await tx.run(text("ALTER TABLE facts RENAME TO dumped"))
        await tx.run(text("CREATE TABLE facts (LIKE dumped INCLUDING ALL)"))
        await tx.run(text("INSERT INTO facts SELECT * FROM dumped"))
    assert await startup.note_start(game) == await startup.note_start(game) != ""


@pytest.mark.sqlite
@pytest.mark.parametrize("release", ["94c3fcb", "cbf52cd"])
async def test_a_released_database_is_checked_before_it_is_migrated(release, tmp_path):
    folder = Path(__file__).parents[2] / "fixtures" / f"release_{release}"
    copy = shutil.copyfile(folder / "database.sqlite", tmp_path / "old.db")
    before, pack = copy.read_bytes(), each if (each := folder / "pack").exists() else None
    game = startup.build_game(settings_for(copy).model_copy(update={"pack": pack}))
    try:
        assert await surroundings.check_database(game, pack)
        with pytest.raises(SetupError, match="accept application"):
            await surroundings.check_application(game.database, 1, has_run=False)
    finally:
        await game.database.close()
    assert copy.read_bytes() == before
