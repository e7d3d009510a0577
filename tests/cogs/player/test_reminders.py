import dataclasses

import discord
import pytest

from engine.game.core import notices
from tests.support.admin import choose
from tests.support.cups import check_in, signed_up
from tests.support.playing import give_up, join, panel_of, stored


async def turn_on(member, kind):
    return await member.press(await member.press(await member.slash("quests"), "reminders"), f"reminders:on:{kind}")


async def spend_energy(member):
    await give_up(member, await member.slash("capture"))


async def later(world, minutes):
    world.skip(60 * minutes)
    await world.wait(4)


def reminders(member):
    return [each for each in member.inbox if any(one["custom_id"].endswith(f":{member.id}") for one in stops(each))]


def stops(shown):
    return shown.controls("reminders:stop:")


@pytest.fixture
async def refill(world, ana):
    """Minutes for one energy."""
    return (await world.game.server(world.guild.id)).rules.capture.energy_minutes


async def test_only_who_asked_is_told_once_when_the_bar_is_full(world, ana, bo, refill):
    await turn_on(ana, "energy")
    for member in (ana, ana, bo):
        await spend_energy(member)
    await later(world, refill)
    assert not reminders(ana)
    await world.restart(downtime=60 * refill)
    await world.wait(4)
    await world.restart()
    await later(world, 10 * refill)
    (told,) = reminders(ana)
    assert f"<@{ana.id}>" in told.text and "10/10" in told.text and not reminders(bo)


async def test_one_tap_stops_them_even_where_the_game_is_no_longer_played(world, ana, refill):
    await turn_on(ana, "energy")
    await spend_energy(ana)
    await later(world, refill)
    await spend_energy(ana)
    admin = await world.member("Admin", admin=True)
    await choose(admin, "channel", world.guild.create_text_channel("ring"))
    assert "is played in" in (await ana.slash("quests")).text
    assert "are off" in (await ana.press(reminders(ana)[0], "reminders:stop:")).text
    await later(world, refill)
    assert not reminders(ana) and (await stored(world, ana))["reminders"] == []


@pytest.mark.parametrize(("spent", "arriving"), [(False, 1), (True, 0)])
async def test_a_refused_reminder_comes_later_if_it_is_still_true(world, ana, refill, spent, arriving):
    await turn_on(ana, "energy")
    await spend_energy(ana)
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=1)
    world.skip(60 * refill)
    await world.wait(2)
    assert not reminders(ana)
    if spent:
        await spend_energy(ana)
    await later(world, notices.FIRST_RETRY_MS / 60_000)
    assert len(reminders(ana)) == arriving


async def test_a_reminder_goes_with_its_channel(world, ana, refill):
    channel = world.guild.create_text_channel("side")
    await turn_on(dataclasses.replace(ana, channel=channel), "energy")
    await spend_energy(ana)
    assert (await stored(world, ana))["reminders"][0]["channel_id"] == str(channel.id)
    world.env.backend.delete_channel(channel.id)
    await later(world, refill)
    assert (await stored(world, ana))["reminders"] == []


async def test_it_is_refused_where_the_bot_cannot_post(world, ana):
    closed = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    there = dataclasses.replace(ana, channel=world.guild.create_text_channel("bare", overwrites=closed))
    assert "may not post" in (await turn_on(there, "energy")).text


async def test_a_deleted_account_is_not_reminded(world, ana, refill):
    await turn_on(ana, "energy")
    await spend_energy(ana)
    await world.wait(2)
    await ana.press(await ana.slash("account delete"), "confirm:account")
    await later(world, refill)
    assert not reminders(ana)


async def test_a_long_round_pings_the_rival_once_an_hour_and_reminds_of_its_deadline(world):
    admin = await join(world, "Admin", admin=True)
    _, (ana, bo, *others) = await signed_up(world, admin, 4, round_hours=1)
    for member in (ana, bo, *others):
        await turn_on(member, "match")
    await admin.slash("tournament start")
    await world.wait(4)
    for _ in range(2):
        await check_in(ana)
        await world.wait(4)
        await later(world, 11)
    (told,) = [each for each in ana.inbox if "came for your match" in each.text]
    (rival,) = [each for each in (bo, *others) if f"<@{each.id}>" in told.text]
    assert not reminders(rival)
    await later(world, 29)
    await world.wait(6)
    assert [len(reminders(each)) for each in (ana, rival)] == [1, 1]
    for member in (ana, rival):
        assert "at the latest" in reminders(member)[-1].text
        await member.press(reminders(member)[-1], "ready:match:")
    await world.wait(4)
    assert panel_of(ana).private
