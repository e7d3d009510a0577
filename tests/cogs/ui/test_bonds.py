import re

from tests.support.playing import give_up, stock, stored


async def test_the_team_names_its_bonds_and_what_the_nearest_lacks(world, ana):
    await stock(world, ana, "pirua")
    assert "Formation" not in (await ana.slash("team show")).text
    await give_up(ana, await ana.slash("duel practice", format="formation"))
    text = (await ana.slash("team show")).text
    assert "With 1 more on the team whose first element is 🔥 Fire, you get **Triad**: you hit harder" in text
    await stock(world, ana, "pirua")
    assert "✅ **Triad**" in (await ana.slash("team show")).text


async def test_the_team_says_when_too_many_skills_are_alike(world, ana):
    await give_up(ana, await ana.slash("duel practice", format="formation"))
    assert "longer to charge" not in (await ana.slash("team show")).text
    await stock(world, ana, "pirua", count=4)
    assert re.search(r"[45] × \w+: each takes [69]0% longer", (await ana.slash("team show")).text)


async def test_strong_against_filters_the_collection_and_builds_the_team(world, ana):
    await stock(world, ana, "pirua", count=4)
    await stock(world, ana, "botiri")
    candidates = await ana.press(await ana.slash("team show"), "candidates")
    for shown in (
        await ana.slash("collection", strong_against="FOGO"),
        await ana.press(candidates, "candidates", "fire"),
    ):
        assert "Botiri" in shown.text
        assert "Piruá" not in shown.text
    await ana.press(shown, "enlist:")
    await ana.press(shown, "recruit:", "2")
    assert (await stored(world, ana))["team"] == [1, 6, 3, 4, 5]
