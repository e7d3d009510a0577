from tests.support.playing import duel, finish


async def test_a_pick_leaves_the_shared_message_as_it_was(world, ana, bo):
    shown = await duel(ana, bo, ruleset="mercy")
    before = shown.text, shown.controls()
    await ana.press(shown, "move:1:0:lane.0")
    await ana.press(shown, "move:1:0:spare")
    assert (shown.text, shown.controls()) == before
    await world.wait(8)
    assert "Exchange 2" in shown.text
    assert "🔷2️⃣3️⃣4️⃣5️⃣" in shown.text


async def test_a_duel_ends_on_defaults_and_has_its_own_rating(world, ana, bo):
    assert "wins" in (await finish(world, await duel(ana, bo, ruleset="mercy"))).text
    assert "**Bo**" in (await ana.slash("leaderboard", ruleset="mercy")).text
    assert "**Bo**" not in (await ana.slash("leaderboard", ruleset="tempo")).text


async def test_alone_a_pick_is_shown(world, ana):
    shown = await ana.slash("duel practice", ruleset="mercy")
    await world.wait(1)
    assert "Picked: FIGHT" in (await ana.press(shown, "move:1:0:fight")).text
