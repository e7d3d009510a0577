from tests.support.playing import at_once, stored


async def test_one_of_three_starters_is_given_once(world):
    ana = await world.member("Ana")
    offer = await ana.press(await ana.slash("capture"), "start")
    assert len(offer.controls("starter:")) == 3
    await at_once(world, (ana, offer, "starter:botiri"), (ana, offer, "starter:guarito"))
    assert "joins you" in offer.text and not offer.controls("starter:")
    assert len((await stored(world, ana))["creatures"]) == 1
    again = await ana.slash("start")
    assert again.text.startswith("### 🏠 Ana") and not again.controls("starter:")
    assert "/duel challenge" in (await ana.press(await ana.press(again, "help"), "help:commands")).text


async def test_help_has_a_page_for_the_ruleset(ana):
    assert "One creature at a time" in (await ana.press(await ana.slash("help"), "help:tempo")).text
