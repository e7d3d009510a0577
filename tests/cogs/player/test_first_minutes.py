import pytest

from tests.support.playing import finish, stored


@pytest.mark.parametrize("starter", range(3))
async def test_buttons_alone_lead_from_a_starter_to_a_place_on_a_board(world, starter):
    ana, began = await world.member("Ana"), world.clock.now()
    shown = await ana.slash("start")
    await ana.press(shown, shown.controls("starter:")[starter]["custom_id"])
    assert "rolled once" in shown.text
    assert shown.controls("capture"), "the lesson is offered, never forced"
    lesson = await ana.press(shown, "lesson")
    assert "1/3 Moves" in lesson.text
    assert "Good!" in (await ana.press(lesson, "move:")).text
    await world.wait(10)
    assert "2/3 Elements" in lesson.text
    await ana.press(lesson, next(each["custom_id"] for each in lesson.controls() if "▲" in each.get("label", "")))
    await world.wait(7)
    assert "tap **Guard**" in " ".join(lesson.text.split())
    assert "Well read" in (await ana.press(lesson, "move:1:0:g")).text
    catch = await ana.press(await ana.press(await finish(world, lesson), "capture"), "throw:")
    assert "of its kind" in catch.text and "nature" in catch.text and not catch.controls("lesson")
    lobby = await finish(world, await ana.press(await ana.press(catch, "climb"), "enter:"))
    assert "**Ana**" in (await ana.press(lobby, "board:")).text
    assert (await stored(world, ana))["tower"]["tempo"]["best_floor"] == 1
    assert world.clock.now() - began < 120_000
