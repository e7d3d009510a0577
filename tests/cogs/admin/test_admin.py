import dataclasses

import discord
import pytest
import simcord

from tests.support.admin import choose, hub, manage, set_language, step, summary, switch_off
from tests.support.playing import at_once, duel, give_up, join, stored


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


async def test_every_command_refuses_a_member_to_whom_a_server_shows_it(world, admin, ana, monkeypatch):
    with pytest.raises(simcord.SetupError):
        await ana.slash("arena setup")
    monkeypatch.setattr(world.bot.tree.get_command("arena"), "default_permissions", None)
    await world.bot.tree.sync()
    fillers = {"member": admin, "zone": "UTC"}
    for command in world.bot.tree.get_command("arena").commands:
        options = {each.name: fillers[each.name] for each in command.parameters if each.required}
        assert "Manage Server" in (await ana.slash(command.qualified_name, **options)).text
    assert "No admin has changed" in (await admin.slash("arena audit")).text


async def test_a_chosen_role_may_administer_until_it_is_taken_away(world, admin):
    role = world.guild.create_role("Referee")
    referee = dataclasses.replace(admin, actor=world.guild.add_member(world.env.create_user("Ref"), roles=[role]))
    await choose(admin, "role", role)
    question = await referee.press(await hub(referee), "season_end")
    shown = await referee.press(await referee.press(await hub(referee), "setup"), "setup:jump", "role")
    assert "Only someone with Manage Server" in (await referee.press(shown, "setup_off:")).text
    await switch_off(admin, "role")
    assert "needs Manage Server" in (await referee.press(question, "confirm:")).text


async def test_allowed_channels(world, admin, ana):
    ring = world.guild.create_text_channel("ring")
    await choose(admin, "channel", ring)
    assert f"<#{ring.id}>" in (await ana.slash("capture")).text
    assert (await dataclasses.replace(ana, channel=ring).slash("capture")).controls("throw:")
    await switch_off(admin, "channel")
    assert "Your team" in (await ana.slash("team show")).text


async def test_language(admin, ana):
    await set_language(admin, "pt-BR")
    assert "Sua equipe" in (await ana.slash("team show")).text
    assert "each member's own" in (await set_language(admin, "auto")).text


async def test_the_check_names_what_is_missing(world, admin):
    closed = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False, embed_links=False)}
    bare = world.guild.create_text_channel("bare", overwrites=closed)
    await choose(admin, "channel", bare)
    assert f"In <#{bare.id}>, give me: Attach Files." in (await admin.slash("arena check")).text


async def test_a_new_season_starts_once_and_the_old_board_stays(world, admin, ana, bo):
    await give_up(ana, await duel(ana, bo))
    question = await admin.slash("arena season")
    await at_once(world, (admin, question, "confirm:"), (admin, question, "confirm:"))
    assert "**Season**: 2" in (await summary(admin)).text
    assert "**Bo**" not in (await ana.slash("leaderboard", board="duel")).text
    assert "**Bo**" in (await ana.slash("leaderboard", season=1)).text
    assert "in season 2" in (await ana.slash("leaderboard", season=3)).text


async def test_ban_and_unban(admin, ana, bo):
    await admin.slash("arena ban", member=ana)
    assert "barred you" in (await ana.slash("capture")).text
    assert "is barred" in (await bo.slash("duel challenge", opponent=ana)).text
    await admin.slash("arena unban", member=ana)
    assert (await ana.slash("capture")).controls("throw:")
    log = (await admin.slash("arena audit")).text
    assert log.index("**Root** unbanned Ana") < log.index("**Root** banned Ana")


async def test_grant_and_refund(world, admin, ana):
    await admin.slash("arena grant", member=ana, coins=500, species="PIRUÁ", level=9)
    await ana.press(await ana.slash("shop"), "buy:")
    assert (await stored(world, ana))["coins"] < 500
    shown, again = await manage(admin, ana), await manage(admin, ana)
    await admin.press(shown, "member_refund:")
    assert not shown.controls("member_refund:")
    assert "no such purchase" in (await admin.press(again, "member_refund:")).text
    record = await stored(world, ana)
    assert (record["coins"], record["creatures"][1]["level"]) == (500, 9)
    assert "Refund" in (await ana.slash("profile")).text


async def test_the_murder_override_changes_the_bosses_and_unranks_the_run(world, admin, ana):
    assert not (await manage(admin, ana)).controls("member_murder:")
    lobby = await ana.slash("tower climb", ruleset="mercy")
    await admin.fill(await manage(admin, ana), "member_murder:", {"number": "16"})
    for _ in range(2):
        await ana.press(lobby, "enter:")
        world.skip(300)
        await world.wait(2)
    assert "counted her jars twice" in lobby.text
    assert "unranked" in lobby.text
    assert (await stored(world, ana))["tower"]["mercy"]["best_floor"] == 0


async def test_the_overview_lists_bans_and_the_spawn_channel(world, admin, ana):
    stranger = await world.member("Cy")
    for member in (ana, stranger):
        await admin.slash("arena ban", member=member)
    await admin.slash("ruleset set", key="banned_species", value="pirua")
    await choose(admin, "spawns", world.channel)
    shown = (await summary(admin)).text
    for words in ("Ana", f"<@{stranger.id}>", "**Banned species**: Piruá", f"**Wild spawns**: <#{world.channel.id}>"):
        assert words in shown


async def test_grants_and_the_audit_log_say_what_happened(admin, ana):
    granted = (await admin.slash("arena grant", member=ana, coins=1500, species="pirua", level=9)).text
    assert "Ana got 1,500 coins" in granted and "Ana got a Lv 9 Piruá" in granted
    await admin.slash("ruleset set", key="team_size", value="2")
    await admin.slash("ruleset undo")
    await set_language(admin, "en")
    log = (await admin.slash("arena audit")).text
    for words in (
        "changed the rules",
        "Tempo · Creatures on each side: 3 → **2**",
        "undid",
        "2 → **3**",
        "language to English",
    ):
        assert words in log


async def test_the_label_of_a_species_works_as_its_value(world, admin, ana):
    species = (await admin.suggest("arena grant", "species", "pir"))[0]
    await admin.slash("arena grant", member=ana, coins=500, species=species["name"])
    record = await stored(world, ana)
    assert (record["coins"], record["creatures"][1]["species"]) == (500, species["value"])


@pytest.mark.parametrize("offline", [False, True])
async def test_a_setting_goes_with_its_channel_or_role(world, admin, ana, offline):
    ring, role = world.guild.create_text_channel("ring"), world.guild.create_role("Referee")
    await choose(admin, "channel", ring)
    await choose(admin, "spawns", ring)
    await choose(admin, "role", role)
    if offline:
        await world.bot.remove_cog("Admin")
    world.env.backend.delete_channel(ring.id)
    world.env.backend.delete_role(world.guild.id, role.id)
    await (world.restart() if offline else world.wait(0))
    assert "Your team" in (await ana.slash("team show")).text
    server = world.game.servers[world.guild.id]
    assert (server.channels, server.spawn_channel_id, server.admin_role_id) == (frozenset(), None, None)
    for screen in (summary(admin), hub(admin), admin.slash("arena check"), admin.slash("arena audit")):
        shown = (await screen).text
        for words in ("last allowed channel was deleted", "spawn channel was deleted", "admin role was deleted"):
            assert shown.count(words) == 1


async def test_other_settings_outlive_a_deleted_channel_and_a_restart(world, admin):
    ring = world.guild.create_text_channel("ring")
    for channel in (ring, world.channel):
        await choose(admin, "channel", channel)
    await choose(admin, "spawns", world.channel)
    world.env.backend.delete_channel(ring.id)
    await world.wait(0)
    await world.restart()
    server = await world.game.server(world.guild.id)
    assert (server.channels, server.spawn_channel_id) == ({world.channel.id}, world.channel.id)


async def test_forums_and_voice_chats_can_be_allowed(world, admin, ana):
    forum, voice = world.guild.create_forum_channel("ideas"), world.guild.create_voice_channel("lounge")
    for channel in (forum, voice):
        await choose(admin, "channel", channel)
    post = type(forum)(world.env, world.guild, world.env.backend.create_thread(forum.id, "post", ana.id))
    for place in (post, voice):
        assert "Your team" in (await dataclasses.replace(ana, channel=place).slash("team show")).text
    assert "Try it there" in (await ana.slash("team show")).text
    assert "⚠️" not in (await admin.slash("arena check")).text


async def test_help_names_the_hidden_commands_only_to_those_who_see_them(world, admin, ana):
    page = (await admin.slash("help", topic="admin")).text
    commands = world.bot.tree.get_command("arena").commands
    assert [each.qualified_name for each in commands if f"</{each.qualified_name}:" not in page] == []
    assert "/arena" not in (await ana.slash("help", topic="admin")).text


async def test_channel_menus_name_only_the_types_in_discords_published_schema(admin):
    menus = [
        (await step(admin, name)).control("setup_pick:") for name in ("channel", "spawns", "announcements", "board")
    ]
    named = {kind for each in menus for kind in each["channel_types"]}
    assert 15 in named and named <= {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}
