from tests.support.climbing import alter
from tests.support.playing import duel, finish, panel_of, spectated


async def test_a_pick_leaves_the_shared_message_as_it_was(world, ana, bo):
    shown = await duel(ana, bo, format="mercy")
    others = [spectated(bo), panel_of(bo)]
    before = [(each.text, each.controls()) for each in others]
    await ana.press(shown, "move:1:0:lane.0")
    await ana.press(shown, "move:1:0:spare")
    assert "**MERCY**, lane **1**" in shown.text
    assert [(each.text, each.controls()) for each in others] == before
    await world.wait(13)
    assert "Round 2" in others[0].text
    assert [each["custom_id"][-1] for each in shown.controls("move:1:0:lane")] == ["0", "1", "2"]


async def test_a_duel_ends_on_defaults_and_has_its_own_rating(world, ana, bo):
    assert "win" in (await finish(world, await duel(ana, bo, format="mercy"))).text
    assert "**Bo**" in (await ana.slash("leaderboard", format="mercy")).text
    assert "**Bo**" not in (await ana.slash("leaderboard", format="tempo")).text


async def test_alone_a_pick_is_shown(world, ana):
    shown = await ana.slash("duel practice", format="mercy")
    assert "**FIGHT** picked" in (await ana.press(shown, "move:1:0:fight")).text


async def test_a_bag_of_several_items_is_a_menu_until_it_is_empty(world, ana):
    await ana.slash("tower climb", ruleset="mercy")
    await alter(world.game, world.who(ana), items=["chili_drop", "clay_tonic"])
    shown = await ana.press(await ana.slash("tower climb"), "enter:")
    assert [each["label"] for each in shown.control("eat:")["options"]] == ["Chili Drop (1)", "Clay Tonic (1)"]
    for item, name in (("clay_tonic", "Clay Tonic"), ("chili_drop", "Chili Drop")):
        await ana.press(shown, "move:1:0:lane.2")
        await world.wait(2)
        await ana.press(shown, "eat:", item)
        assert f"our **{name}**" in shown.text
    assert not shown.controls("eat:")
