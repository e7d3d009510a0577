from tests.support.playing import finish, stock


async def test_a_lead_that_beats_nothing_is_not_told_that_it_does(world, ana):
    normal = next(each for each in world.game.pack.first_forms if each.elements == ("normal",))
    await stock(world, ana, normal.id, level=1)
    await ana.slash("team reorder", creature="#2", place=1)
    shown = await ana.press(await ana.slash("help"), "lesson")
    await world.wait(10)
    assert "None of your moves beats this foe" in shown.text.replace("\n", " ")


async def test_a_guard_that_will_come_too_late_is_not_praised(world, ana):
    shown = await ana.press(await ana.slash("help"), "lesson")
    battle = world.game.live[1].battle
    await world.wait(16)
    battle._ring.corners[0].guard_ready_at = battle.now + 20_000
    await ana.press(shown, "move:1:0:g")
    assert "will not be ready in time" in shown.text.replace("\n", " ")


async def test_a_beaten_wild_creature_needs_no_weakening(world, ana):
    await ana.press(await ana.slash("capture"), "throw:")
    await stock(world, ana, "guarazar", level=60)
    await ana.slash("team reorder", creature="#3", place=2)
    shown = await finish(world, await ana.slash("capture"))
    assert "never be better" in shown.text and "Weaken" not in shown.text


async def test_the_partner_is_not_a_banned_species(world, ana):
    usual = await ana.press(await ana.slash("help"), "lesson")
    partner = world.game.live[1].battle.setup.sides[1].fighters[0].species
    await finish(world, usual)
    await (await world.member("Root", admin=True)).slash("ruleset set", key="banned_species", value=partner)
    await ana.press(await ana.slash("help"), "lesson")
    assert world.game.live[2].battle.setup.sides[1].fighters[0].species != partner
