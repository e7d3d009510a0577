from tests.support.playing import give_up, stored


async def test_a_hunt_begun_in_the_codex_keeps_its_aim_and_its_odds_across_a_restart(world, ana):
    admin = await world.member("Admin", admin=True)
    await admin.slash("ruleset set", key="capture.hunt_rare", value="1000")
    page = await ana.slash("codex", entry="Botiri")
    assert "1 in 1,000" in page.text and "Lakes" in page.text
    over = await give_up(ana, await ana.press(page, "capture:"))
    assert "No Botiri yet. Next try: 1 in 999" in over.text
    await world.restart()
    over = await give_up(ana, await ana.press(over, "capture"))
    assert "1 in 998" in over.text and "1 in 998" in (await ana.press(over, "habitats")).text
    assert (await stored(world, ana))["hunts"] == [{"species": "botiri", "misses": 2}]


async def test_a_capture_in_a_habitat_meets_one_that_its_page_lists(world, ana):
    caught = await ana.press(await ana.slash("capture", habitat="ruins"), "throw:")
    await world.wait(3)
    assert caught.control("capture")["custom_id"] == "capture:ruins:"
    page = await ana.press(await ana.press(caught, "habitats"), "habitat", "ruins")
    assert "📚 1 of" in page.text


async def test_a_hunt_that_cannot_begin_says_why(world, ana):
    page = await ana.slash("codex", entry="Guarazar")
    assert not page.controls("capture:") and "level 35" in page.text
    assert "level 35" in (await ana.slash("capture", hunt="guarazar")).text
    assert "does not live there" in (await ana.slash("capture", hunt="Botiri", habitat="ruins")).text
    assert (await stored(world, ana))["energy"] == 10
