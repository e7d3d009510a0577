from engine.storage.tables.tournaments import matches
from tests.support import invariants
from tests.support.playing import accepted, at_once, duel, finish, give_up, newest, panel_of, stored


async def ratings(world, *members):
    return [
        [each for each in (await stored(world, member))["scores"] if each["board"].startswith("duel:")]
        for member in members
    ]


async def test_a_best_of_three_goes_to_two_wins_and_is_rated_once(world, ana, bo):
    assert "Best of 3" in (await ana.slash("duel challenge", opponent=bo, best_of=3)).text
    await bo.press(newest(bo, "accept:"), "accept:")
    first = await finish(world, panel_of(ana))
    assert "**1–0**" in first.text and await ratings(world, ana, bo) == [[], []]
    await at_once(world, (ana, first, "ready:"), (ana, first, "ready:"), (bo, newest(bo, "ready:"), "ready:"))
    await world.wait(3)
    assert "Game 2" in panel_of(bo).text
    last = await finish(world, panel_of(ana))
    if last.controls("ready:"):
        await world.restart()
        await world.wait(24)  # nobody presses, and it starts all the same
        last = await finish(world, await ana.press(newest(ana, "controls:"), "controls:"))
    results = [each["result"] for each in (await stored(world, ana))["duels"]]
    won = results.count("win") == 2
    assert f"**2–{len(results) - 2}** to {'Ana' if won else 'Bo'}" in last.text
    (own,), (other,) = await ratings(world, ana, bo)
    assert (own["wins"], own["losses"], other["wins"]) == (won, not won, not won)
    assert await invariants.rows(world.game, matches) == [[]]
    assert "Best of 3" in (await ana.press(last, "rematch:")).text
    assert "is over" in (await ana.press(first, "ready:")).text


async def test_giving_up_loses_the_series_as_the_question_says(world, ana, bo):
    panel = await duel(ana, bo, best_of=5)
    assert "whole series" in (await ana.press(panel, "forfeit:")).text
    assert "**Bo** wins the match" in (await ana.press(panel, "confirm:forfeit:")).text
    await world.wait(25)
    await invariants.everyone_is_free(world.game)


async def test_a_ban_between_games_is_a_walkover_that_the_channel_hears_of(world, ana, bo):
    await finish(world, await duel(ana, bo, best_of=3))
    await (await world.member("Mod", admin=True)).slash("arena ban", member=ana)
    await world.wait(4)
    assert "**Bo** wins it, unrated" in bo.inbox[-1].text
    assert await ratings(world, ana, bo) == [[], []]


async def test_each_game_of_a_rental_series_is_drafted(world, ana, bo):
    await accepted(ana, bo, format="rental", best_of=3)
    for member in (ana, bo):
        await member.press(newest(member, "ready:draft"), "ready:")
    await world.wait(2)
    await finish(world, panel_of(ana))
    await ana.press(await ana.slash("start"), "ready:match")
    await bo.press(newest(bo, "ready:match"), "ready:")
    await world.wait(3)
    assert newest(ana, "pick:").private and newest(bo, "pick:").private
    await world.wait(32)
    assert "**Ana** wins the match" in (await give_up(bo, panel_of(bo))).text
