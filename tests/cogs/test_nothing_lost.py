"""Taps and waits that once cost a solo player a climb, a creature, a fight or gold."""

import pytest

from engine.game.admin import members
from engine.game.core.context import Who
from engine.game.economy import shop
from engine.game.tower import climbing
from engine.game.wild import captures
from tests.support.climbing import alter, fall
from tests.support.playing import finish, stock, stored


async def floors_saved(world, member):
    return {each["slot"]: each["run"]["floor"] for each in (await stored(world, member))["saves"]}


async def floor_now(world, member):
    return (await climbing.status(world.game, world.who(member))).run.state.floor


async def test_loading_another_climb_keeps_the_present_one_and_the_two_can_be_swapped(world, ana):
    await alter(world.game, world.who(ana), floor=3)
    await ana.slash("save create", slot=1)
    await ana.press(await ana.slash("tower leave"), "confirm:")
    await alter(world.game, world.who(ana), floor=9)
    question = await ana.slash("save load", slot=1)
    asked = question.text
    await ana.press(question, "confirm:")
    assert await floors_saved(world, ana) == {1: 3, 12: 9}
    assert "keeps it as **Last climb left**" in asked and "in place of Floor 3" in asked
    for floor in (9, 3):
        question = await ana.slash("save load", slot=12)
        assert "in place of" not in question.text
        await ana.press(question, "confirm:")
        assert await floor_now(world, ana) == floor


async def test_starting_afresh_keeps_the_fallen_climb_and_asks_before_another_goes(world, ana):
    await alter(world.game, world.who(ana), floor=7)
    await ana.press(await fall(ana), "climb:")
    await alter(world.game, world.who(ana), floor=2)
    question = await ana.press(await fall(ana), "climb:")
    assert await floors_saved(world, ana) == {0: 2, 12: 7}
    assert "in place of Floor 7" in question.text
    assert (await ana.press(question, "confirm:")).controls("enter:")
    assert (await floor_now(world, ana), (await floors_saved(world, ana))[12]) == (1, 2)


@pytest.fixture
async def missed(world, ana, monkeypatch):
    """A beaten creature, with two throws left."""
    await ana.press(await ana.slash("capture"), "throw:")
    await world.wait(3)
    await stock(world, ana, "guarazar", level=50)
    wild = await finish(world, await ana.slash("capture"))
    await world.wait(3)
    with monkeypatch.context() as patch:
        patch.setattr(captures, "odds", lambda *_: 0)
        return await ana.press(wild, "throw:")


async def test_an_open_encounter_is_returned_to_from_home_and_capture(world, ana, missed, monkeypatch):
    throw, who = missed.control("throw:")["custom_id"], world.who(ana)
    await members.grant_gifts(world.game, Who(who.server_id, 9), who, 1, coins=100)
    await shop.buy(world.game, who, "woven", 1, 1)
    energy = (await shop.browse(world.game, who)).energy.amount
    await world.restart()
    assert (await ana.slash("capture")).control("throw:")["custom_id"] == throw
    assert missed.control("home")["custom_id"] == "home:guarded"
    home = await ana.slash("start")
    assert "still there" in home.text
    back = await ana.press(home, "capture")
    assert "2 throws left" in back.text and "Woven" in back.controls("throw:")[1]["label"]
    monkeypatch.setattr(captures, "odds", lambda *_: 1)
    assert "You caught" in (await ana.press(back, throw)).text
    assert (await shop.browse(world.game, who)).energy.amount == energy
    assert "still there" not in (await ana.slash("start")).text


async def test_an_open_encounter_can_be_let_go_for_the_search_that_was_asked_for(world, ana, missed):
    back = await ana.slash("capture", hunt="Pirua")
    assert not back.controls("move:")
    assert (await ana.press(back, "capture:")).controls("move:")
    (live,) = world.game.live.values()
    assert live.record.kind.aim.quarry == "pirua"


async def test_help_holds_a_solo_battle_for_as_long_as_it_says(world, ana):
    shown = await ana.press(await ana.slash("capture"), "explain:")
    (live,) = world.game.live.values()
    stood_at = live.battle.now
    for minutes_left in (4, 3, 2, 1):
        world.skip(61)
        await world.wait(3)
        assert live.battle.now == stood_at and "waits for you" in shown.text
        assert f"{minutes_left} min" in shown.text
    world.skip(45)
    await world.wait(3)
    assert live.battle.now > stood_at and "waits for you" not in shown.text and shown.controls("forfeit:")


@pytest.mark.parametrize("button", ["explain:", "forfeit:"])
async def test_a_battle_that_waits_for_its_player_still_does_after_a_restart(world, ana, button):
    shown = await ana.press(await ana.slash("capture"), button)
    await world.wait(2)
    await world.restart()
    await world.wait(5)
    (live,) = world.game.live.values()
    assert live.battle.now == 0 and "waits for you up to 5 min" in shown.text and "min ·" not in shown.text
    await ana.press(shown, "watch:")
    await world.wait(2)
    assert live.battle.now
