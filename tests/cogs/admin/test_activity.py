"""/arena activity."""

from tests.support.admin import hub
from tests.support.cups import check_in, miss_deadline, signed_up
from tests.support.invariants.activity import activity_matches_a_recount
from tests.support.month import activity
from tests.support.playing import give_up, join, panel_of


async def test_the_screen_tells_the_weeks_and_where_newcomers_stop(world):
    admin = await world.member("Root", admin=True)
    assert "Nobody has played here lately" in (await admin.slash("arena activity")).text
    ana, _ = await join(world, "Ana"), await join(world, "Bo")
    assert "2 members started today" in (await admin.slash("arena activity")).text
    world.skip(7 * 86_400)
    await ana.slash("daily")
    shown = await admin.press(await hub(admin), "admin_activity")
    for words in (
        "**1 member** has played this week",
        "By this day last week, 2 had.",
        "2 started, 0 made a catch, 0 fought a duel and 1 came back",
        "**before their first catch** (1 of 1",
        "**Active** 2 · (1)",
        "**Coins made** Daily reward",
    ):
        assert words in shown.text
    assert len(shown.message.attachments) == 1
    await ana.press_stale(shown, "admin_activity")
    assert "Manage Server" in ana.inbox[-1].text
    await activity.play(world, [admin, ana])


async def test_a_member_who_was_only_seated_in_a_match_has_not_played(world):
    admin = await world.member("Root", admin=True)
    _, entrants = await signed_up(world, admin, 4)
    world.skip(7 * 86_400)
    await admin.slash("tournament start")
    await world.wait(3)
    await check_in(entrants[0])
    await miss_deadline(world)
    (live,) = world.game.live.values()
    assert len(live.record.steered) == 2
    await give_up(entrants[0], panel_of(entrants[0]))
    week = (await activity_matches_a_recount(world.game, world.guild.id)).weeks[-1]
    assert (week.active, week.duels.total()) == (1, 1)
