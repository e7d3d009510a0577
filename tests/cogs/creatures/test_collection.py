import pytest
from sqlalchemy import select

from engine.combat.stats import stats_at
from engine.game.creatures.filters import Filter
from engine.game.creatures.ownership import record_species
from engine.storage.tables.creatures import creatures
from tests.support.playing import stock
from tests.support.tour.home import from_home, pick_member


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


async def test_filters_sorts_and_opens(world, ana):
    await stock(world, ana, "botiri", level=9)
    for typed in ("AGUA", "água", "a\u0301gua", "Water", "watre"):
        text = (await ana.slash("collection", element=typed)).text
        assert "Botiri" in text and "Guarito" not in text
    assert "None of your" in (await ana.slash("collection", favourites=True)).text
    assert "1 creature" in (await ana.slash("collection", species="guarito")).text
    for sort, first in (("level", "#2 Botiri"), ("oldest", "#1 Guarito")):
        assert (await ana.press(await ana.slash("collection", sort=sort), "inspect")).text.startswith(f"### {first}")


async def test_a_filter_is_named_and_kept_across_pages(world, ana):
    await stock(world, ana, "botiri", count=13)
    shown = await ana.slash("collection", duplicates=True, min_ivs=51, min_quality="sound", nature="steady")
    await ana.press(shown, "collection:")
    for words in ("12 creatures", "Page 2 of 2", "Duplicates · Steady · IVs 51–100% · Sound or better"):
        assert words in shown.text
    assert "14 creatures" in (await ana.press(shown, "narrow:", "all")).text


async def test_filters_gaps_and_other_members_are_reached_from_home_without_typing_a_command(world, ana, bo):
    await stock(world, ana, "botiri", count=3)
    shown = await from_home(ana, "collection")
    await ana.press(shown, "narrow:", Filter(duplicates=True).code)
    await ana.fill(shown, "sift:", {"min_ivs": "51%", "min_quality": "sound", "nature": "steady"})
    assert "2 creatures" in shown.text and "Duplicates · Steady · IVs 51–100% · Sound or better" in shown.text
    for typed in ("101", "-1", "5.5", "²", "lots"):
        assert "from 0 to 100" in (await ana.fill(shown, "sift:", {"min_ivs": typed})).text
    await ana.fill(shown, "sift:", {"min_ivs": "", "nature": "", "element": "fire"})
    assert "0 creatures" in shown.text and "Fire · Sound or better" in shown.text
    await pick_member(ana, shown, bo, "visit_member")
    await ana.fill(shown, "sift:", {"min_quality": "frail"})
    assert "1 creature" in shown.text and "Owned by **Bo**" in shown.text
    await pick_member(ana, shown, ana, "visit_member")
    assert "Common · 🌊" in (await ana.press(shown, "missing")).text


async def test_another_members_collection_can_only_be_looked_at(world, ana, bo):
    await stock(world, bo, "guaralume", level=20, count=11)
    shown = await ana.press(await ana.slash("profile", member=bo), "visit:")
    assert "12 creatures" in shown.text and "Owned by **Bo**" in shown.text and not shown.controls("tidy")
    assert "Page 2 of 2" in (await ana.press(shown, "visit:")).text
    assert "#2 Guaralume" in (await ana.press(shown, "peek:", "2")).text
    assert {each["custom_id"].split(":")[0] for each in shown.controls("")} == {"compare", "visit", "home"}
    await ana.press(shown, "compare:")
    assert "Guarito" in shown.text and "Guaralume" in shown.text and "Owned by **Bo**" in shown.text
    assert "Cy" in (await ana.slash("collection", member=await world.member("Cy"))).text
    assert (await ana.slash("collection", member=ana)).controls("tidy")


async def test_comparing_evens_the_levels_and_marks_the_higher(world, ana, bo):
    assert "only creature" in (await ana.slash("creature compare", creature="#1")).text
    (young,) = await stock(world, ana, "guarazar", level=5)
    (old,) = await stock(world, ana, "guaralume", level=30)
    await stock(world, ana, "guarazar", level=9)
    shown = await ana.slash("creature compare", creature="#2", other="#3")
    grown = stats_at(young.species.base, 30, young.rolls)
    assert "Stats at Lv 30" in shown.text and f"{grown.hp} (16)  {old.stats.hp} (16)` 🟦" in shown.text
    assert (await ana.press(shown, "compare:", "4")).text.count("➖") == 7
    assert "same creature" in (await ana.slash("creature compare", creature="#2", other="2")).text
    assert "Bo has no creature" in (await ana.slash("creature compare", creature="#2", member=bo, other="#4")).text
    assert "Owned by **Bo**" in (await ana.slash("creature compare", creature="#2", member=bo)).text
    assert len(await ana.suggest("creature compare", "other", "", creature="#2", member=bo)) == 1


async def test_the_codex_lists_what_is_missing_until_nothing_is(world, ana):
    species = world.game.pack.species
    shown = await ana.press(await ana.slash("codex"), "missing")
    assert f"{len(species) - 1} missing" in shown.text and "Evolves from Guarito ✅ at Lv 16" in shown.text
    assert "**Guarito**" not in shown.text
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        for each in species:
            await record_species(scope, each)
    assert "Nothing is missing" in (await ana.slash("codex", missing=True)).text
