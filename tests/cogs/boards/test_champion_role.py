import asyncio
import re

import discord
import pytest

from cogs.runtime.membership import invite_link
from tests.support.admin import choose, step, summary, switch_off
from tests.support.playing import join
from tests.support.seasons import put_rating


@pytest.fixture
async def admin(world):
    admin = await join(world, "Root", admin=True)
    await choose(admin, "announcements", world.channel)
    return admin


@pytest.fixture
async def role(world, admin):
    role = world.guild.create_role("Champion")
    await choose(admin, "champion", role)
    return role


def holders(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


async def edit(world, role_id, **changes):
    world.env.backend.edit_role(world.guild.id, role_id, changes)
    await world.wait(1)


async def crown(world, admin, member):
    await put_rating(world.game, world.who(member), 1200)
    await admin.press(await admin.slash("arena season"), "confirm:")
    await world.wait(4)


def asks_for_roles(text):
    return discord.Permissions(int(re.search(r"permissions=(\d+)", text)[1])).manage_roles


async def test_it_moves_to_each_champion_and_leaves_with_a_ban_or_the_setting(world, admin, role, ana, bo):
    for member in (ana, bo):
        await crown(world, admin, member)
        assert holders(world, role) == {member.id}
    for act, left in (
        (lambda: admin.slash("arena ban", member=bo), set()),
        (lambda: admin.slash("arena unban", member=bo), {bo.id}),
        (lambda: switch_off(admin, "champion"), set()),
    ):
        await act()
        await world.wait(3)
        assert holders(world, role) == left


async def test_a_role_given_just_before_a_crash_is_still_taken_back(world, admin, role, ana, bo):
    add_role = world.bot.http.add_role

    async def crash(*arguments, **options):
        await add_role(*arguments, **options)
        await world.env.external_wait(asyncio.Event().wait(), reason="the crash")

    world.bot.http.add_role = crash
    await crown(world, admin, ana)
    await crown(world, admin, bo)
    assert holders(world, role) == {ana.id}
    await world.restart()
    await world.wait(4)
    assert holders(world, role) == {bo.id}


async def test_a_role_with_power_is_refused(world, admin, role):
    guild = world.guild
    referee, lounge = guild.create_role("Referee"), guild.create_role("Lounge")
    guild.create_text_channel("staff", overwrites={lounge: discord.PermissionOverwrite(view_channel=True)})
    await choose(admin, "role", referee)
    for unfit, words in (
        (guild.default_role, "Everyone has"),
        (guild.create_role("Bot", managed=True), "only an integration"),
        (guild.create_role("Mod", permissions=discord.Permissions(kick_members=True)), "carries permissions"),
        (lounge, "A channel grants"),
        (referee, "admin role"),
    ):
        assert words in (await choose(admin, "champion", unfit)).text
    assert "is the champion role" in (await choose(admin, "role", role)).text
    assert f"<@&{role.id}>" in (await summary(admin)).text


async def test_a_role_is_refused_while_a_channel_hides_whom_it_admits(world, admin, role, ana):
    """Discord shows the bot only that @everyone may not see such a channel."""
    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    world.guild.create_text_channel("___hidden___", overwrites=hidden)
    assert "hidden from me" in (await choose(admin, "champion", role)).text
    await crown(world, admin, ana)
    assert holders(world, role) == set()
    assert "hidden from me" in (await admin.slash("arena check")).text


async def test_a_role_that_gained_power_is_held_back_until_it_is_mended(world, admin, role, ana):
    await edit(world, role.id, permissions=discord.Permissions(ban_members=True).value)
    await crown(world, admin, ana)
    world.skip(3600)
    await world.wait(4)
    assert holders(world, role) == set()
    assert len([each for each in ana.inbox if "carries permissions" in each.text]) == 1
    assert "carries permissions" in (await admin.slash("arena check")).text
    await edit(world, role.id, permissions=0)
    assert "I can give" in (await admin.slash("arena check")).text
    await world.wait(3)
    assert holders(world, role) == {ana.id}


async def test_a_role_above_the_bots_own_says_what_to_drag(world, admin, role, ana):
    await edit(world, role.id, position=1000)
    await crown(world, admin, ana)
    assert holders(world, role) == set()
    assert len([each for each in admin.inbox if "drag my role above it" in each.text]) == 1


async def test_a_champion_who_has_left_is_reported(world, admin, role, ana):
    world.guild.remove_member(ana.actor)
    await crown(world, admin, ana)
    assert "has left the server" in (await admin.slash("arena check")).text


async def test_manage_roles_is_asked_for_only_once_a_role_is_chosen(world, admin):
    await edit(world, world.bot.get_guild(world.guild.id).me.top_role.id, permissions=0)
    assert not asks_for_roles(invite_link(1))
    assert "invite me again" not in (await step(admin, "champion")).text
    assert asks_for_roles((await choose(admin, "champion", world.guild.create_role("Champion"))).text)


async def test_a_deleted_role_is_dropped(world, admin, role):
    world.env.backend.delete_role(world.guild.id, role.id)
    await world.wait(2)
    shown = (await summary(admin)).text
    assert "**Champion role**: none" in shown
    assert "champion role was deleted" in shown
