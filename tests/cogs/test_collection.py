import pytest
from sqlalchemy import select

from engine.storage.tables import creatures
from tests.support.playing import stock


@pytest.mark.parametrize("count", [1, 25, 26, 5000])
async def test_any_collection_fits_with_the_longest_names(world, ana, count):
    await ana.slash("creature rename", creature="1", name="*" * 20)
    async with world.game.database.write() as tx:
        row = (await tx.mappings(select(creatures)))[0]
        await tx.insert_all(creatures, [row | {"id": n, "number": n} for n in range(2, count + 1)])
    shown = await ana.slash("collection", page=500)
    last = -(-count // 10)
    assert f"Page {last} of {last}" in shown.text and "`#1`" in shown.text and "…" not in shown.text
    if count > 1:
        assert f"`#{count}`" in (await ana.press(shown, "collection:")).text
    for typed in ("", "***", "guar"):
        assert len(await ana.suggest("creature info", "creature", typed)) == min(count, 25)
    assert len(await ana.suggest("team reorder", "creature", "guar")) == 1


async def test_filters_sorts_and_opens(world, ana):
    await stock(world, ana, "botiri", level=9)
    for typed in ("AGUA", "água", "a\u0301gua", "Water", "watre"):
        text = (await ana.slash("collection", element=typed)).text
        assert "Botiri" in text and "Guarito" not in text
    assert "None of your" in (await ana.slash("collection", favourites=True)).text
    assert "1 creature" in (await ana.slash("collection", species="guarito")).text
    for sort, first in (("level", "#2 Botiri"), ("oldest", "#1 Guarito")):
        assert (await ana.press(await ana.slash("collection", sort=sort), "inspect")).text.startswith(f"### {first}")
