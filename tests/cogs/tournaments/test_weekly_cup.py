"""Where a weekly cup is played, and how it goes from week to week."""

import dataclasses

import discord
import pytest

from cli.demo.members import Member
from tests.support.admin import choose
from tests.support.cups import bracket_of, miss_deadline, signed_up, weekly_form
from tests.support.playing import newest


@pytest.fixture
async def admin(world):
    role = world.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    return Member(world.env, world.guild.add_member(world.env.create_user("Owner"), roles=[role]), world.channel)


def seen_only_by(world, role):
    return world.guild.create_text_channel(
        "hidden",
        overwrites={
            world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            role: discord.PermissionOverwrite(view_channel=True),
        },
    )


async def answer(admin, channel):
    return str((await weekly_form(admin, await admin.slash("tournament show"), channel)).response.components)


@pytest.fixture
def staff(world, admin):
    role = world.guild.create_role("Staff", permissions=discord.Permissions(manage_messages=True))
    return seen_only_by(world, role), role


async def test_the_form_opens_it_in_the_chosen_channel_and_not_where_it_was_filled(world, admin):
    ring = world.guild.create_text_channel("ring")
    opened = await weekly_form(admin, await admin.slash("tournament show"), ring)
    await admin.submit(opened, {"day": "sunday", "hour": "9", "format": "rental"})
    await world.wait(3)
    plan = (await bracket_of(world)).tournament.plan
    assert (plan.weekly, plan.round_hours, plan.duel_format.key) == ((6, 9), 24, "rental")
    assert "Weekly Cup" in newest(dataclasses.replace(admin, channel=ring), "join:").text
    assert all(each.private for each in admin.inbox)


async def test_a_channel_that_only_staff_see_or_where_the_game_is_not_allowed_is_refused(world, admin, staff):
    assert "Only staff" in await answer(admin, staff[0])
    await choose(admin, "channel", world.channel)
    assert "not allowed" in await answer(admin, world.guild.create_text_channel("other"))


async def test_the_command_opens_no_weekly_cup_in_a_staff_channel(admin, staff):
    owner = dataclasses.replace(admin, channel=staff[0])
    assert "Only staff" in (await owner.slash("tournament create", name="Cup", weekly=True)).text
    await owner.slash("tournament create", name="Once")
    assert "Only staff" in (await owner.slash("tournament show")).text


async def test_a_channel_for_one_role_is_asked_about_first(world, admin):
    club = seen_only_by(world, role := world.guild.create_role("Club"))
    assert "View Channel" in await answer(admin, club)
    world.env.backend.add_member_role(world.guild.id, world.env.backend.bot_user.id, role.id)
    await world.restart()  # which shows the bot its new role
    await weekly_form(admin, await admin.slash("tournament show"), club)
    asked = newest(admin, "cup_form:")
    assert f"<@&{role.id}>" in asked.text
    await admin.fill(asked, "cup_form:", {})
    assert (await bracket_of(world)).tournament.channel_id == club.id


@pytest.mark.parametrize("moved", [False, True])
async def test_one_whose_channel_is_deleted_starts_only_if_it_is_given_another(world, admin, moved):
    await signed_up(world, admin, 3, weekly=True)
    admin.channel = world.guild.create_text_channel("other")
    world.env.backend.delete_channel(world.channel.id)
    await world.wait(1)
    assert "Post here" in (await admin.slash("arena audit")).text
    if moved:
        await admin.press(await admin.slash("tournament show"), "tournament_here:")
    await miss_deadline(world, ((await bracket_of(world)).tournament.starts_at - world.clock.now()) / 1000)
    assert (await bracket_of(world)).tournament.status == ("running" if moved else "no_channel")
    assert ("channel was deleted" in (await admin.slash("tournament show")).text) != moved


async def test_the_form_describes_its_formats_and_makes_one_for_an_element(world, admin):
    async def submit(name, element):
        form = await weekly_form(admin, shown, world.channel)
        await admin.submit(form, {"name": name, "format": f"only:{element}"})
        return {each["label"]: each["description"] for each in form.modal["components"][1]["component"]["options"]}

    shown = await admin.slash("tournament show")
    assert "3v3" in (await submit("Tide", "water"))["Tempo"]
    played = (await bracket_of(world)).tournament.plan.duel_format.thawed()
    assert (played.name, played.rules.entry.elements) == ("Water only", ("water",))
    shown = await admin.press(await admin.slash("tournament show"), "tournaments")
    assert (await submit("Tide", "fire"))["Water only"].startswith("Water · Tempo")
    assert "already open" in admin.inbox[-1].text
    assert [each.name for each in world.game.servers[world.guild.id].formats.values()] == ["Water only"]
