from engine.combat.formation.skills import kind_of
from tests.support.menus import teammate
from tests.support.playing import finish, give_up


async def test_orders_name_the_formation_skill_and_follow_the_top_move(world, ana):
    assert "Formation" not in (await ana.press(await teammate(ana, 1), "orders:")).text
    await give_up(ana, await ana.slash("duel practice", format="formation"))
    shown = await ana.press(await teammate(ana, 1), "orders:")
    for option in shown.control("order:1:first")["options"]:
        shown = await ana.press(shown, "order:1:first", option["value"])
        assert (
            f"**{kind_of(world.game.pack.moves[option['value']]).title()}**: "
            in shown.text.partition("Skill under Formation")[2]
        )


async def test_the_lesson_promises_a_veteran_no_sure_capture(world, ana):
    await ana.press(await ana.slash("capture"), "throw:")
    recap = await finish(world, await ana.press(await ana.slash("help"), "lesson"))
    assert "Lesson over" in recap.text and "first" not in recap.text
