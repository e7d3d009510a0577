import dataclasses
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.game.seasons import podium
from tests.support.admin import choose, set_schedule, summary
from tests.support.cups import weekly_form
from tests.support.playing import at_once, duel, enrol, give_up, join, stored
from tests.support.seasons import pick, put_rating

DAY = 86_400


@pytest.fixture
async def admin(world):
    admin = await join(world, "Root", admin=True)
    await choose(admin, "announcements", world.channel)
    return admin


def posts(member, words):
    return [each for each in member.inbox if not each.private and words in each.text]


async def server_of(world):
    return await world.game.server(world.guild.id)


async def pass_time(world, seconds):
    world.skip(seconds)
    await world.wait(4)


async def until_the_end(world):
    return ((await server_of(world)).season_ends_at - world.game.clock.now()) / 1000


async def prizes(world, member):
    return [each["amount"] for each in (await stored(world, member))["ledger"] if each["reason"] == "season"]


async def test_a_scheduled_season_warns_ends_and_pays_once_across_an_outage(world, admin, ana, bo):
    await set_schedule(admin, "week", day="sunday", hour=20)
    await admin.slash("arena timezone", zone="Brasília")
    ends_at = (await server_of(world)).season_ends_at // 1000
    assert f"{datetime.fromtimestamp(ends_at, ZoneInfo('America/Sao_Paulo')):%a %H:%M}" == "Sun 20:00"
    assert f"<t:{ends_at}:f>" in (await ana.slash("season")).text
    await put_rating(world.game, world.who(bo), 1100)
    await give_up(ana, await duel(ana, bo))
    await pass_time(world, await until_the_end(world) - DAY - 60)
    assert not posts(ana, "Season 1 ends")
    await pass_time(world, 60)
    (warning,) = posts(ana, "Season 1 ends")

    await world.restart(downtime=40 * DAY)
    await world.wait(5)
    await world.restart()
    await world.wait(5)
    assert (await server_of(world)).season == 2
    assert DAY - 60 < await until_the_end(world) <= 8 * DAY
    assert (await prizes(world, bo), await prizes(world, ana)) == ([1000], [])
    (news,) = posts(ana, "🏆 Season 1 has ended")
    assert f"<@{bo.id}>" in news.text
    assert "🪙 1,000" in news.text
    assert warning.text == "Season 1 has ended."
    assert "🥇 **Bo**" in (await ana.press(news, "hall")).text
    assert "Season 1 ended on schedule" in (await admin.slash("arena audit")).text


async def test_a_fortnight_is_two_weeks_and_a_called_off_end_is_taken_back(world, admin):
    await set_schedule(admin, "fortnight")
    first = (await server_of(world)).season_ends_at
    await pass_time(world, await until_the_end(world))
    assert (await server_of(world)).season_ends_at - first == 14 * DAY * 1000
    assert posts(admin, "There is no champion")
    await pass_time(world, await until_the_end(world) - 600)
    (warning,) = posts(admin, "Season 2 ends")
    await set_schedule(admin, "hand")
    await pass_time(world, DAY)
    assert "has been changed" in warning.text
    assert (await server_of(world)).season == 2


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ([{"score": 1100}, {"score": 1100, "wins": 2}, {"score": 1050}, {"score": 1010}], {1: 1, 2: 1, 3: 3}),
        ([{"score": 990, "wins": 9}, {"score": 1010}], {2: 1, 1: 2}),
    ],
)
async def test_who_is_placed(game, board, expected):
    for user_id, row in enumerate(board, 1):
        await put_rating(game, who := await enrol(game, user_id), **row)
    assert {each.user_id: each.place for each in (await podium.read_standings(game, who.server_id)).places} == expected


async def test_by_hand_it_pays_only_what_it_showed_and_never_a_banned_member(world, admin, ana, bo):
    await put_rating(world.game, world.who(ana), 1300)
    await put_rating(world.game, world.who(bo), 1200)
    question = await admin.slash("arena season")
    assert "🥇 **Ana** 1,300 · 🪙 1,000\n🥈 **Bo** 1,200 · 🪙 500" in question.text
    await admin.slash("arena ban", member=ana)
    assert "Nothing was done" in (await admin.press(question, "confirm:")).text
    assert (await server_of(world)).season == 1
    await at_once(world, (admin, question, "confirm:"), (admin, question, "confirm:"))
    assert (await prizes(world, bo), await prizes(world, ana)) == ([1000], [])
    assert (await stored(world, bo))["season_places"] == [{"season": 1, "place": 1, "score": 1200, "coins": 1000}]

    await world.wait(3)
    (news,) = posts(admin, "Season 1 has ended")
    await bo.press(await bo.slash("account delete"), "confirm:")
    await world.wait(3)
    for text in (news.text, (await admin.press(news, "hall")).text):
        assert "🥇 A former player" in text
        assert "Bo" not in text
        assert str(bo.id) not in text


async def test_a_burst_of_rule_changes_is_one_message_of_the_net_change(world, admin):
    for key, value in (("daily_coins", "5"), ("daily_coins", "7"), ("throws", "9")):
        await admin.slash("ruleset set", key=key, value=value)
    await admin.slash("ruleset undo")
    await admin.slash("format create", name="*Cup*")
    await admin.slash("ruleset set", format="*Cup*", key="level_cap", value="20")
    await world.restart()
    await pass_time(world, 120)
    (news,) = posts(admin, "The rules have changed")
    assert "100 → **7**" in news.text
    assert "New format: **\\*Cup\\***" in news.text
    assert "50 → **20**" in news.text
    assert "Throws" not in news.text
    await admin.slash("ruleset set", key="throws", value="9")
    await admin.slash("ruleset undo")
    await pass_time(world, 120)
    assert len(posts(admin, "The rules have changed")) == 1


async def test_an_announcement_says_where_a_change_is_overridden(world, admin):
    await admin.slash("ruleset set", key="level_cap", value="20")
    await pass_time(world, 120)
    assert "Overridden in Rental, Open: Highest level" in posts(admin, "The rules have changed")[0].text


async def test_set_up_works_outside_the_game_channel_and_only_for_admins(world, admin, ana):
    ring, news = world.guild.create_text_channel("ring"), world.guild.create_text_channel("news")
    shown = await admin.press(await summary(admin), "setup")
    await pick(admin, shown, "setup_pick:channel", ring)
    await pick(admin, await admin.press(shown, "setup:jump", "announcements"), "setup_pick:", news)
    await admin.fill(await admin.press(shown, "setup:jump", "zone"), "setup_zone", {"zone": "sao paulo"})
    await admin.press(await admin.press(shown, "setup:seasons"), "setup_season:period", "week")
    await admin.press(shown, "setup_season:day", "friday")
    await admin.press(shown, "setup_season:hour", "18")
    await pick(admin, await admin.press(shown, "setup:jump", "board"), "setup_pick:", ring)
    server = await server_of(world)
    assert (server.channels, server.announce_channel_id) == ({ring.id}, news.id)
    assert (server.time_zone, server.live_board.channel_id) == ("America/Sao_Paulo", ring.id)
    assert all(each in shown.text for each in (f"<#{news.id}>", "São Paulo (UTC-3)", "on Fridays at 18:00"))
    await admin.submit(await weekly_form(admin, await admin.press(shown, "setup:cup"), ring), {"name": "Friday Cup"})
    shown = await admin.press(await admin.slash("arena setup"), "setup:jump", "cup")
    assert "**Weekly cup**: Friday Cup" in shown.text
    assert "Friday Cup" in (await admin.press(shown, "tournament:")).text
    for custom_id in ("setup", "setup_off:channel", "setup_zone", "setup_pick:board", "setup_season:hour"):
        assert "needs Manage Server" in str((await ana.press_stale(shown, custom_id)).response.components)
    await world.wait(3)
    assert dataclasses.replace(ana, channel=ring).inbox


async def test_a_suggested_zone_can_be_sent_by_its_label(world, admin):
    label = (await admin.suggest("arena timezone", "zone", "brasil"))[0]["name"]
    assert label in (await admin.slash("arena timezone", zone=label)).text


async def test_a_deleted_announcement_channel_is_dropped(world, admin):
    news = world.guild.create_text_channel("news")
    await choose(admin, "announcements", news)
    world.env.backend.delete_channel(news.id)
    await world.wait(1)
    assert (await server_of(world)).announce_channel_id is None
    assert "announcement channel was deleted" in (await summary(admin)).text


async def test_a_default_format_is_announced_unless_it_is_changed_back(world, admin):
    await admin.slash("format default", format="mercy")
    await admin.slash("format default")
    await pass_time(world, 600)
    assert not posts(admin, "The default format is now")
    await admin.slash("format default", format="mercy")
    await pass_time(world, 600)
    assert len(posts(admin, "The default format is now **Mercy**")) == 1
