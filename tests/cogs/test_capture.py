from cogs.ui.screen import Style
from tests.support.coaching import outclass_the_wild
from tests.support.playing import answer_to, at_once, finish, give_up, join, stock, stored


async def test_the_first_throw_catches_once_and_shows_what_is_stored(world, ana, bo):
    wild = await ana.slash("capture")
    assert "100%" in wild.control("throw:")["label"]
    assert "Someone else found" in await answer_to(bo, wild, "throw:")
    await at_once(world, (ana, wild, "throw:"), (ana, wild, "throw:"))
    await world.wait(3)
    kept = await stored(world, ana)
    assert len(kept["creatures"]) == len(kept["team"]) == 2
    assert "You caught" in wild.text and kept["creatures"][1]["nature"].title() in wild.text
    assert "100%" not in (await ana.press(wild, "capture")).control("throw:")["label"]


async def test_a_catch_is_kept_when_the_reply_fails(world, ana):
    wild = await ana.slash("capture")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await at_once(world, (ana, wild, "throw:"))
    assert len((await stored(world, ana))["creatures"]) == 2
    await world.wait(3)
    assert "You caught" in wild.text


async def test_a_catch_can_replace_someone_in_a_full_team(world, ana, monkeypatch):
    await outclass_the_wild(world, ana, monkeypatch)
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert "someone else's" in await answer_to(await join(world, "Bo"), caught, "recruit:")
    team = await ana.press(await ana.press(caught, "recruit:"), "recruit:", "2")
    assert "is in your team" in team.text
    assert (await stored(world, ana))["team"] == [1, 6, 3, 4, 5]


async def test_an_old_sure_throw_shows_its_real_odds_before_a_ball_is_spent(world, ana):
    await stock(world, ana, "guarazar", level=50)
    old = await finish(world, await ana.slash("capture"))
    await ana.press(await ana.press(await ana.slash("capture"), "capture:"), "throw:")
    await ana.press(old, "throw:")
    assert "3 throws" in old.text and "100%" not in old.control("throw:")["label"]
    assert len((await stored(world, ana))["creatures"]) == 3


async def test_energy_stays_spent_across_a_restart_and_refills(world, ana):
    for left in reversed(range(10)):
        await give_up(ana, ended := await ana.slash("capture"))
        assert bool(ended.controls("shop")) == (ended.control("capture")["style"] != Style.GREEN) == (not left)
    await world.restart()
    refused = await ana.slash("capture")
    assert "out of energy" in refused.text and "Zest Tonic" in refused.text and refused.controls("shop")
    world.skip(30 * 60)
    assert (await ana.slash("capture")).controls("throw:")
