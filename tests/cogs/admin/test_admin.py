import dataclasses

import discord
import pytest

from tests.support.playing import at_once, duel, give_up, join, stored


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


async def test_every_command_refuses_an_ordinary_member(world, admin, ana):
    fillers = {"member": admin, "language": "en", "level": 1, "zone": "UTC", "ends": "week"}
    for command in world.bot.tree.get_command("arena").commands:
        options = {each.name: fillers[each.name] for each in command.parameters if each.required}
        assert "Manage Server" in (await ana.slash(command.qualified_name, **options)).text
    assert "No admin has changed" in (await admin.slash("arena audit")).text


async def test_a_chosen_role_may_administer_until_it_is_taken_away(world, admin):
    role = world.guild.create_role("Referee")
    referee = dataclasses.replace(admin, actor=world.guild.add_member(world.env.create_user("Ref"), roles=[role]))
    await admin.slash("arena role", role=role)
    question = await referee.slash("arena season")
    assert "Only someone with Manage Server" in (await referee.slash("arena role")).text
    await admin.slash("arena role")
    assert "needs Manage Server" in (await referee.press(question, "confirm:")).text


async def test_allowed_channels(world, admin, ana):
    ring = world.guild.create_text_channel("ring")
    await admin.slash("arena channel", channel=ring)
    assert f"<#{ring.id}>" in (await ana.slash("capture")).text
    assert (await dataclasses.replace(ana, channel=ring).slash("capture")).controls("throw:")
    await admin.slash("arena channel")
    assert "Your team" in (await ana.slash("team show")).text


async def test_language(admin, ana):
    await admin.slash("arena language", language="pt-BR")
    assert "Sua equipe" in (await ana.slash("team show")).text
    assert "Each member's own" in (await admin.slash("arena language", language="auto")).text


async def test_the_check_names_what_is_missing(world, admin):
    closed = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False, embed_links=False)}
    bare = world.guild.create_text_channel("bare", overwrites=closed)
    await admin.slash("arena channel", channel=bare)
    assert f"In <#{bare.id}>, give me: Attach Files." in (await admin.slash("arena check")).text


async def test_a_new_season_starts_once_and_the_old_board_stays(world, admin, ana, bo):
    await give_up(ana, await duel(ana, bo))
    question = await admin.slash("arena season")
    await at_once(world, (admin, question, "confirm:"), (admin, question, "confirm:"))
    assert "**Season**: 2" in (await admin.slash("arena show")).text
    assert "**Bo**" not in (await ana.slash("leaderboard")).text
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
    (purchase,) = await admin.suggest("arena refund", "purchase", "", member=ana)
    await admin.slash("arena refund", member=ana, purchase=purchase["value"])
    assert "no such purchase" in (await admin.slash("arena refund", member=ana)).text
    record = await stored(world, ana)
    assert (record["coins"], record["creatures"][1]["level"]) == (500, 9)
    assert "Refund" in (await ana.slash("profile")).text


async def test_the_murder_override_changes_the_bosses_and_unranks_the_run(world, admin, ana):
    assert "not on a mercy climb" in (await admin.slash("arena murder", member=ana, level=16)).text
    lobby = await ana.slash("tower climb", ruleset="mercy")
    await admin.slash("arena murder", member=ana, level=16)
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
    await admin.slash("arena spawns", channel=world.channel)
    shown = (await admin.slash("arena show")).text
    for words in ("Ana", f"<@{stranger.id}>", "**Banned species**: Piruá", f"**Wild spawns**: <#{world.channel.id}>"):
        assert words in shown


async def test_grants_and_the_audit_log_say_what_happened(admin, ana):
    granted = (await admin.slash("arena grant", member=ana, coins=1500, species="pirua", level=9)).text
    assert "Ana got 1,500 coins" in granted and "Ana got a Lv 9 Piruá" in granted
    await admin.slash("ruleset set", key="team_size", value="2")
    await admin.slash("ruleset undo")
    await admin.slash("arena language", language="en")
    log = (await admin.slash("arena audit")).text
    for words in ("changed the rules", "`tempo.team_size` 3 → **2**", "undid", "2 → **3**", "language to English"):
        assert words in log


async def test_the_labels_of_a_purchase_and_a_species_work_as_values(world, admin, ana):
    species = (await admin.suggest("arena grant", "species", "pir"))[0]
    await admin.slash("arena grant", member=ana, coins=500, species=species["name"])
    await ana.press(await ana.slash("shop"), "buy:")
    (purchase,) = await admin.suggest("arena refund", "purchase", "", member=ana)
    world.skip(3600)
    await admin.slash("arena refund", member=ana, purchase=purchase["name"])
    record = await stored(world, ana)
    assert (record["coins"], record["creatures"][1]["species"]) == (500, species["value"])


@pytest.mark.parametrize("offline", [False, True])
async def test_a_setting_goes_with_its_channel_or_role(world, admin, ana, offline):
    ring, role = world.guild.create_text_channel("ring"), world.guild.create_role("Referee")
    await admin.slash("arena channel", channel=ring)
    await admin.slash("arena spawns", channel=ring)
    await admin.slash("arena role", role=role)
    if offline:
        await world.bot.remove_cog("Admin")
    world.env.backend.delete_channel(ring.id)
    world.env.backend.delete_role(world.guild.id, role.id)
    await (world.restart() if offline else world.wait(0))
    assert "Your team" in (await ana.slash("team show")).text
    server = world.game.servers[world.guild.id]
    assert (server.channels, server.spawn_channel_id, server.admin_role_id) == (frozenset(), None, None)
    for command in ("show", "check", "audit"):
        shown = (await admin.slash(f"arena {command}")).text
        for words in ("last allowed channel was deleted", "spawn channel was deleted", "admin role was deleted"):
            assert shown.count(words) == 1


async def test_other_settings_outlive_a_deleted_channel_and_a_restart(world, admin):
    ring = world.guild.create_text_channel("ring")
    for channel in (ring, world.channel):
        await admin.slash("arena channel", channel=channel)
    await admin.slash("arena spawns", channel=world.channel)
    world.env.backend.delete_channel(ring.id)
    await world.wait(0)
    await world.restart()
    server = await world.game.server(world.guild.id)
    assert (server.channels, server.spawn_channel_id) == ({world.channel.id}, world.channel.id)


async def test_forums_and_voice_chats_can_be_allowed(world, admin, ana):
    forum, voice = world.guild.create_forum_channel("ideas"), world.guild.create_voice_channel("lounge")
    for channel in (forum, voice):
        await admin.slash("arena channel", channel=channel)
    post = type(forum)(world.env, world.guild, world.env.backend.create_thread(forum.id, "post", ana.id))
    for place in (post, voice):
        assert "Your team" in (await dataclasses.replace(ana, channel=place).slash("team show")).text
    assert "Try it there" in (await ana.slash("team show")).text
    assert "⚠️" not in (await admin.slash("arena check")).text


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
async def test_help_names_every_admin_command(world, locale):
    member = await world.member("Ada", locale=locale)
    page = (await member.press(await member.slash("help"), "help:admin")).text
    commands = [each for group in ("arena", "ruleset") for each in world.bot.tree.get_command(group).commands]
    assert [each.qualified_name for each in commands if f"</{each.qualified_name}:" not in page] == []


async def test_channel_options_name_only_the_types_in_discords_published_schema(world):
    options = [each for command in world.bot.tree.walk_commands() for each in getattr(command, "parameters", ())]
    named = {kind.value for each in options for kind in each.channel_types}
    assert 15 in named and named <= {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}
