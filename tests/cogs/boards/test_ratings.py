from tests.support.playing import duel, give_up, spectated
from tests.support.seasons import put_rating


async def test_a_first_result_is_even_and_a_repeated_forfeit_says_why_it_moves_nothing(world, ana, bo):
    await give_up(ana, await duel(ana, bo))
    await world.wait(6)
    first = spectated(ana).text
    assert "1,000 → **992** (-8)" in first and "1,000 → **1,008** (+8)" in first
    assert "needs 3 more duels in this format for a place" in first and "No points" not in first
    await give_up(ana, await duel(ana, bo))
    await world.wait(6)
    assert "1,008 → **1,008** (+0)" in spectated(ana).text and "given up within 20 seconds" in spectated(ana).text


async def test_a_profile_and_the_board_give_a_place_or_the_duels_missing(world, ana, bo):
    await put_rating(world.game, world.who(ana), 1000)
    for ruleset in ("tempo", "tempo", "mercy"):
        await give_up(ana, await duel(ana, bo, format=ruleset))
        await world.wait(6)
    shown = await ana.slash("profile", member=bo)
    assert "Last 2 duels: 1,000 → 1,008" in shown.text and "**1,008** ⏳3" in shown.text
    assert "1 duel: 1,000 → 1,008" in (await ana.press(shown, "rating_chart:", "mercy")).text
    assert "**992** #1" in (await ana.slash("profile")).text
    board = (await bo.slash("leaderboard")).text
    assert board.index("🥇 **Ana** 992") < board.index("**Bo** 1,008 · ⏳3") < board.index("still to fight")
