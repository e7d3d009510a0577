"""The cups, the ladder and the season of release cbf52cd go on."""

from engine.storage.tables.seasons import role_holders
from tests.support import invariants
from tests.support.cups import bracket_of, check_in, meet
from tests.support.playing import duel, give_up, newest, panel_of
from tests.support.release import PLACEHOLDER, RELEASE_CBF52CD

FACTS = RELEASE_CBF52CD.facts
CUPS = dict(RELEASE_CBF52CD.query("SELECT name, id FROM tournaments"))
((WEEKLY_START,),) = RELEASE_CBF52CD.query("SELECT starts_at FROM tournaments WHERE name = 'Weekly Cup'")
REGULARS = ("Ana", "Bo", "Cy", "Di", "Eli")
DAY = 86_400


def score(export, board, season=2):
    return next(each for each in export["scores"] if (each["board"], each["season"]) == (board, season))


async def run_out(world, name):
    """Nobody turns up, a day at a time."""
    for _ in range(12):
        if (bracket := await bracket_of(world, CUPS[name])).tournament.is_over:
            return bracket
        world.skip(DAY + 1)
        await world.wait(4)
    raise AssertionError(f"it is stuck: {bracket}")


async def test_every_cup_is_played_out_and_keeps_its_earlier_results(world, cbf52cd):
    bo, di = cbf52cd.members["Bo"], cbf52cd.members["Di"]
    await cbf52cd.press_on("Di", "Knockout", "ready:")  # Bo checked in before the upgrade
    await world.wait(3)
    await give_up(bo, await bo.press(newest(bo, "controls:"), "controls:"))
    await world.wait(6)
    assert (await bracket_of(world, CUPS["Knockout"])).tournament.round == 2
    await meet(world, cbf52cd.members["Ana"], di)
    await give_up(di, panel_of(di))
    await world.wait(6)
    knockout = await bracket_of(world, CUPS["Knockout"])
    places = {each.name: (each.place, each.prize) for each in knockout.entrants}
    assert places == {"Ana": (1, 300), "Di": (2, 180), "Bo": (3, 60), "Cy": (3, 60)}

    swiss = await run_out(world, "Swiss Cup")
    assert all(each.place for each in swiss.entrants)
    assert sum(each.prize for each in swiss.entrants) == 900
    pairs = [frozenset(each.player_ids) for each in swiss.matches]
    assert len(pairs) == len(set(pairs)) == 9, "three rounds, with no rematch and no second bye"
    for name in REGULARS:
        matches = (await cbf52cd.stored(name))["matches"]
        assert all(each in matches for each in FACTS["exports"][name]["matches"] if each["ending"]), name

    world.skip((WEEKLY_START - world.clock.now()) / 1000)
    await world.wait(10)
    await check_in(di)
    weekly = await run_out(world, "Weekly Cup")
    assert {each.name for each in weekly.entrants} == {"Ana", "Bo", "Cy", "Di"}
    assert "Di" in {each.name for each in weekly.entrants if each.place}
    following = (await bracket_of(world, CUPS["Weekly Cup"] + 1)).tournament
    assert (following.name, following.starts_at) == ("Weekly Cup", WEEKLY_START + 7 * DAY * 1000)
    assert all(cbf52cd.named(name).text != PLACEHOLDER for name in ("Knockout", "Swiss Cup", "Weekly Cup"))


async def test_the_ladder_and_the_ratings_move_on_until_the_season_ends(world, cbf52cd):
    ana, bo, eli = (cbf52cd.members[name] for name in ("Ana", "Bo", "Eli"))
    await ana.press(await ana.slash("duel ladder"), "ladder:attack:")
    await cbf52cd.run_down()
    *earlier, attack = (await cbf52cd.stored("Ana"))["ladder"]["attacks"]
    assert len(earlier) == len(FACTS["exports"]["Ana"]["ladder"]["attacks"])
    assert attack["result"]

    for name in ("tempo", "Little Cup"):
        await duel(bo, eli, format=name)
        await give_up(eli, panel_of(eli))
        await world.wait(3)
    world.skip(60)
    await world.wait(10)
    for board in ("duel:tempo", f"duel:{FACTS['formats']['Little Cup']['key']}"):
        before, after = score(FACTS["exports"]["Bo"], board), score(await cbf52cd.stored("Bo"), board)
        assert after["wins"] == before["wins"] + 1
        assert after["score"] > before["score"]
    assert cbf52cd.named("board").controls(f"board_around:{FACTS['formats']['Little Cup']['key']}:")

    for _ in range(2):  # enough for a place
        await duel(ana, bo)
        for member in (ana, bo):
            await member.press(panel_of(member), "move:")
        await cbf52cd.run_down()
    ((ends_at,),) = RELEASE_CBF52CD.query("SELECT season_ends_at FROM servers")
    world.skip((ends_at - world.clock.now()) / 1000)
    await world.wait(10)
    assert (await world.game.server(world.guild.id)).season == 3
    places = {name: (await cbf52cd.stored(name))["season_places"] for name in REGULARS}
    for name, own in places.items():
        assert [each for each in own if each["season"] == 1] == FACTS["exports"][name]["season_places"]
    (champion,) = (name for name, own in places.items() for each in own if (each["season"], each["place"]) == (2, 1))
    (holders,) = await invariants.rows(world.game, role_holders)
    assert [(each.role_id, each.user_id) for each in holders] == [(FACTS["champion_role"], FACTS["members"][champion])]


async def test_what_the_release_was_about_to_post_is_posted(world, cbf52cd):
    admin = cbf52cd.members["Admin"]
    await world.wait(4)
    assert "Di" in cbf52cd.named("Weekly Cup").text
    world.skip(200)
    await world.wait(10)
    assert any("Coins for a capture" in each.text for each in admin.inbox if not each.private)
