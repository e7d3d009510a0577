from tests.support.playing import duel, finish, panel_of, spectated


async def test_a_pick_leaves_the_shared_message_as_it_was(world, ana, bo):
    shown = await duel(ana, bo, format="mercy")
    others = [spectated(bo), panel_of(bo)]
    before = [(each.text, each.controls()) for each in others]
    await ana.press(shown, "move:1:0:lane.0")
    await ana.press(shown, "move:1:0:spare")
    assert "**MERCY** from lane **1**" in shown.text
    assert [(each.text, each.controls()) for each in others] == before
    await world.wait(13)
    assert "Exchange 2" in others[0].text
    assert "📍2️⃣3️⃣⬛⬛" in shown.text


async def test_a_duel_ends_on_defaults_and_has_its_own_rating(world, ana, bo):
    assert "win" in (await finish(world, await duel(ana, bo, format="mercy"))).text
    assert "**Bo**" in (await ana.slash("leaderboard", format="mercy")).text
    assert "**Bo**" not in (await ana.slash("leaderboard", format="tempo")).text


async def test_alone_a_pick_is_shown(world, ana):
    shown = await ana.slash("duel practice", format="mercy")
    assert "✅ **FIGHT**" in (await ana.press(shown, "move:1:0:fight")).text
