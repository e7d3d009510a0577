async def test_anyone_can_look_things_up(world):
    cy = await world.member("Cy")
    index = await cy.slash("codex")
    assert "0 of" in index.text
    assert "Page 2" in (await cy.press(index, "codex:2")).text
    assert "Base stats" in (await cy.press(index, "entry")).text
    assert "Strong against" in (await cy.press(index, "entry:element")).text
    for typed, said in (("AGUA", "Water"), ("hot paws", "Learned by"), ("guar", "Did you mean"), ("zzz", "Nothing")):
        assert said in (await cy.slash("codex", entry=typed)).text
    assert len(await cy.suggest("codex", "entry", "")) == 25
    assert await cy.suggest("creature info", "creature", "") == []


async def test_each_form_stands_beside_the_level_at_which_it_is_reached(world, ana):
    first, second, *_ = world.game.pack.line_of(world.game.pack.starters[0])
    assert f"{first.name} › {second.name} (Lv {first.evolves_at})" in (await ana.slash("codex", entry=first.name)).text


async def test_a_trait_is_said_and_found_by_name_until_admins_switch_traits_off(world, ana):
    admin = await world.member("Mod", admin=True)
    assert "🧬" in (await ana.slash("creature info", creature="#1")).text
    page = await ana.slash("codex", entry="Guarazar")
    assert "Embers" in page.text and "the foe burns" in page.text
    for found in (await ana.press(page, "entry:trait/"), await ana.slash("codex", entry="rastro de brasa")):
        assert all(each in found.text for each in ("the foe burns", "is weakened", "Guarito"))
    await admin.slash("ruleset set", key="battle.traits", value="off")
    assert "Embers" not in (await ana.slash("codex", entry="Guarazar")).text
    assert "🧬" not in (await ana.slash("creature info", creature="#1")).text
    assert "switched off" in (await ana.slash("codex", entry="embers")).text
