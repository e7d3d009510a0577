"""What a holder of the admin role, who cannot see /arena, does by taps."""

import dataclasses

import pytest

from tests.support.admin import choose, hub, manage, step, summary
from tests.support.playing import join, stored
from tests.support.seasons import pick


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


@pytest.fixture
async def referee(world, admin):
    role = world.guild.create_role("Referee")
    await choose(admin, "role", role)
    return dataclasses.replace(admin, actor=world.guild.add_member(world.env.create_user("Ref"), roles=[role]))


async def test_every_button_of_the_hub_opens_its_screen_even_outside_the_game_channels(world, admin, referee):
    assert (await referee.press(await referee.slash("start"), "admin")).controls("member_pick")
    await choose(admin, "channel", world.guild.create_text_channel("ring"))

    async def opened():
        return await referee.press(await referee.slash("start"), "admin")

    for route, words in (
        ("setup", "Step 1"),
        ("rules", "Server rules"),
        ("tournaments", "Tournaments"),
        ("setup:board", "· Live board"),
        ("season_end", "End season 1?"),
        ("audit", "admins"),
    ):
        assert words in (await referee.press(await opened(), route)).text
    shown = await opened()
    checked = await referee.press(shown, "admin_check")
    await world.wait(45)
    assert "has all I need" in checked.text and "Trying what battles need" not in checked.text
    assert shown.controls("admin_check")


async def test_every_press_of_the_admins_refuses_a_member(world, admin, ana):
    cog, shown = world.bot.get_cog("Admin"), await ana.slash("help", topic="admin")
    routes = [name for name, each in world.bot.command_tree.router.routes.items() if each.handler.__self__ is cog]
    assert {"admin", "confirm:ban", "setup_pick"} <= set(routes) and not shown.controls("admin")
    for name in routes:
        assert "needs Manage Server" in str((await ana.press_stale(shown, f"{name}:{ana.id}")).response.components)


async def test_the_role_cannot_choose_a_role(world, admin, referee):
    for name in ("role", "champion"):
        shown = await referee.press(await referee.press(await hub(referee), "setup"), "setup:jump", name)
        await pick(referee, shown, "setup_pick:", world.guild.create_role("Friends"))
        assert "Only someone with Manage Server" in referee.inbox[-1].text
    assert "every member an admin" in (await choose(admin, "role", world.guild.default_role)).text


async def test_an_admin_who_is_shut_out_of_home_is_offered_the_hub(world, admin, referee, ana):
    await choose(admin, "channel", world.guild.create_text_channel("ring"))
    assert not (await ana.slash("start")).controls("admin")
    assert (await referee.press(await referee.slash("start"), "admin")).controls("setup")
    await admin.slash("arena ban", member=referee)
    shown = await referee.press(await referee.press(await referee.slash("start"), "admin"), "member_banned")
    assert "may play again" in (await referee.press(shown, "member_unban:")).text


async def test_gifts(world, referee, ana):
    shown = await manage(referee, ana)
    for bad in ("0", "1.500", "1000001"):
        assert "not a whole number" in (await referee.fill(shown, "member_coins:", {"number": bad})).text
    before = (await stored(world, ana))["coins"]
    assert "Ana got 1,500 coins" in (await referee.fill(shown, "member_coins:", {"number": "1500"})).text
    menus = (await referee.press(shown, "member_species:")).controls("member_pick_species:")
    assert {each["value"] for menu in menus for each in menu["options"]} == set(world.game.pack.species)
    species = menus[-1]["options"][-1]["value"]
    form = await referee.actor.select(shown.message, [species], custom_id=menus[-1]["custom_id"])
    await referee.submit(form, {"number": "9"})
    record = await stored(world, ana)
    gift = record["creatures"][1]
    assert (record["coins"] - before, gift["species"], gift["level"]) == (1500, species, 9)


async def test_a_ban_asks_first_and_is_lifted_from_the_list_of_the_banned(referee, ana):
    question = await referee.press(await manage(referee, ana), "member_ban:")
    assert "Your team" in (await ana.slash("team show")).text
    await referee.press(question, "confirm:ban")
    assert "barred you" in (await ana.slash("team show")).text
    shown = await referee.press(await hub(referee), "member_banned", str(ana.id))
    await referee.press(shown, "member_unban:")
    assert "Your team" in (await ana.slash("team show")).text


async def test_one_channel_leaves_the_list(world, admin):
    ring = world.guild.create_text_channel("ring")
    for channel in (ring, world.channel):
        shown = await choose(admin, "channel", channel)
    assert "#ring" in [each["label"] for each in shown.control("setup_unlist")["options"]]
    await admin.press(shown, "setup_unlist", str(ring.id))
    assert world.game.servers[world.guild.id].channels == {world.channel.id}


async def test_moving_the_live_board_keeps_its_board_and_format(world, admin):
    async def live():
        return tuple((await world.game.server(world.guild.id)).live_board)

    hall = world.guild.create_text_channel("hall")
    await admin.slash("arena board", board="wins", format="mercy")
    await choose(admin, "board", hall)
    assert await live() == (hall.id, "wins", "mercy")
    await admin.slash("arena board")
    assert await live() == (world.channel.id, "wins", "mercy")
    shown = await admin.press(await step(admin, "board"), "setup_board:format", "rental")
    await admin.press(shown, "setup_board:kind", "tower")
    assert await live() == (world.channel.id, "tower", "tempo")
    await admin.press(shown, "setup_board:format", "-")
    assert await live() == (world.channel.id, "tower", "")


async def test_done_sums_up(world, admin):
    await choose(admin, "spawns", world.channel)
    shown = await summary(admin)
    assert f"**Wild spawns**: <#{world.channel.id}>" in shown.text and "Step" not in shown.text
