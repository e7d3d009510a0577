from tests.support.playing import duel, give_up, spectated


async def test_a_first_result_is_even_and_a_repeat_says_why_it_counts_for_less(world, ana, bo):
    await give_up(ana, await duel(ana, bo))
    await world.wait(6)
    first = spectated(ana).text
    assert "1,000 → **980** (-20) 🌱" in first and "1,000 → **1,020** (+20) 🌱" in first
    assert "Provisional until 5" in first and "counts for less" not in first
    await give_up(ana, await duel(ana, bo))
    await world.wait(6)
    assert "1,020 → **1,020** (+0)" in spectated(ana).text and "counts for less" in spectated(ana).text


async def test_a_profile_charts_each_format_and_explains_idleness_after_a_restart(world, ana, bo):
    for ruleset in ("tempo", "tempo", "mercy"):
        await give_up(ana, await duel(ana, bo, format=ruleset))
        await world.wait(6)
    shown = await ana.slash("profile", member=bo)
    assert "Last 2 duels: 1,000 → 1,020" in shown.text and "💤" not in shown.text
    assert "1 duel: 1,000 → 1,020" in (await ana.press(shown, "rating_chart:", "mercy")).text
    await world.restart(downtime=15 * 86_400)
    await world.wait(3)
    text = (await bo.slash("profile")).text
    assert "**1,020** 🌱 💤 listed at 1,000" in text and "No rated duel for 14 days" in text
    board = (await bo.slash("leaderboard")).text
    assert "1,000 🌱 💤" in board and "Provisional until" in board and "No rated duel for 14 days" in board
