"""One editor for a server and its formats: where a change holds, how bans stack, and doing it all by touch."""

import dataclasses

import discord
import pytest

from cli.demo.members import form_answers
from cogs.admin import preview
from engine.game.admin import revisions, settings
from engine.game.core.duel_formats import format_called
from tests.support.rules import manage, open_rule

CUP, SPECIES = "Cup", "battle.banned_species"


@pytest.fixture
async def admin(world, monkeypatch):
    monkeypatch.setattr(preview, "PAIRS", 1)
    admin = await world.member("Root", admin=True)
    await admin.slash("format create", name=CUP)
    return admin


def rules(world, typed=None):
    server = world.game.servers[world.guild.id]
    return format_called(server, world.game.pack, typed).rules if typed else server.rules


def bans(world, typed=None):
    return set(rules(world, typed).battle.banned_species)


async def test_a_formats_bans_add_to_the_servers_and_a_lift_is_pointed_out(world, admin):
    assert "Only for Cup" in (await admin.slash("ruleset add", key=SPECIES, value="pirua", format=CUP)).text
    assert "No format overrides it" in (await admin.slash("ruleset add", key=SPECIES, value="guarito")).text
    assert (bans(world), bans(world, CUP)) == ({"guarito"}, {"guarito", "pirua"})
    await admin.slash("ruleset remove", key=SPECIES, value="guarito", format=CUP)
    await admin.slash("ruleset undo")
    again = await admin.slash("ruleset add", key=SPECIES, value="guarito, botiri")
    assert "Overridden in Cup: Banned species" in again.text
    assert bans(world, CUP) == {"botiri", "pirua"}
    data = await (await admin.slash("ruleset export", format=CUP)).message.attachments[0].read()
    await admin.slash("ruleset import", file=("copy.toml", data.replace(b'"Cup"', b'"Copy"')))
    assert bans(world, "Copy") == {"botiri", "pirua"}


async def test_every_reply_names_the_formats_that_override_a_change(admin):
    await admin.slash("ruleset set", key="level_cap", value="10", format=CUP)
    for command in ("preview", "set", "reset", "undo"):
        shown = await admin.slash(
            f"ruleset {command}", **{"key": "level_cap", "value": "20"} if command in ("preview", "set") else {}
        )
        assert ("Rental, Open, Cup" if command in ("preview", "set") else "in Cup") + ": Highest level" in shown.text
    await admin.slash("format default", format=CUP)
    assert "Overridden in Cup: Mode" in (await admin.slash("ruleset set", key="ruleset", value="mercy")).text


@pytest.mark.parametrize("where", [{}, {"format": CUP}])
async def test_previewing_a_second_ban_keeps_the_first(world, admin, where):
    await admin.slash("ruleset add", key=SPECIES, value="pirua", **where)
    await admin.press(await admin.slash("ruleset preview", key=SPECIES, value="guarito", **where), "confirm:")
    assert bans(world, *where.values()) == {"guarito", "pirua"}


@pytest.mark.parametrize(("locale", "words"), [("en-US", "Rolls: as caught → **evened**"), ("pt-BR", "**igualados**")])
async def test_changes_are_told_in_words(world, locale, words):
    admin = await world.member("Ada", admin=True, locale=locale)
    told = [await admin.slash("ruleset set", key="evened_rolls", value="true"), await admin.slash("arena audit")]
    told.append(await admin.press(await admin.slash("rules"), "revisions:"))
    assert all(words in each.text and "true" not in each.text and "evened_rolls" not in each.text for each in told)


async def test_a_holder_of_the_admin_role_does_everything_by_touch(world, admin):
    role = world.guild.create_role("Mods")
    mod = dataclasses.replace(admin, actor=world.guild.add_member(world.env.create_user("Mod"), roles=[role]))
    await settings.set_admin_role(world.game, world.who(admin), role.id)
    for name in ("ruleset", "format"):
        assert world.bot.tree.get_command(name).default_permissions == discord.Permissions(manage_guild=True)
    await mod.fill(await manage(mod), "format_form:", {"name": "Mine"})
    shown = await mod.fill(await open_rule(mod, "battle.level_cap", format="Mine"), "rule_form:", {"value": "10"})
    await mod.press(await mod.press(shown, "rule_step:undo"), "rule_step:redo")
    await mod.press(await open_rule(mod, "entry.evened_rolls", format="Mine"), "rule_set:", "true")
    shown = await open_rule(mod, SPECIES, format="Mine")
    first = shown.control("rule_set:")["options"][0]["value"]
    tried = await mod.press(shown, shown.controls("rule_set:")[1]["custom_id"], first)
    assert not bans(world, "Mine")
    await mod.press(tried, "confirm:")
    mine = rules(world, "Mine")
    assert (mine.battle.level_cap, mine.entry.evened_rolls, mine.battle.banned_species) == (10, True, (first,))
    shown = await open_rule(mod, SPECIES, format="Mine")
    await mod.press(shown, shown.controls("rule_set:")[1]["custom_id"], first)
    await mod.press(await open_rule(mod, "battle.level_cap", format="Mine"), "rule_drop:")
    assert (rules(world, "Mine").battle.level_cap, bans(world, "Mine")) == (50, set())
    await mod.fill(await manage(mod), "rules_upload:", {"file": ("rules.toml", b"throws = 5")})
    assert rules(world).capture.throws == 5
    await mod.press(await mod.press(await manage(mod), "rules_reset:"), "confirm:")
    assert rules(world).capture.throws == 3


async def test_a_member_reads_but_no_button_changes_anything(world, admin, ana):
    shown = await open_rule(ana, "battle.level_cap", format=CUP)
    assert "**50**" in shown.text and not shown.controls("rule_form:")
    before = world.game.servers[world.guild.id]
    routes = [f"{each}:f-1" for each in ("rules_manage", "rules_reset", "rules_upload", "rules_import", "format_form")]
    routes += [f"{each}:f-1" for each in ("format_named", "format_default", "format_delete", "confirm:format_delete")]
    routes += [f"{each}:f-1:battle.level_cap:1:change" for each in ("rule_form", "rule_set")]
    for route in (*routes, "format_named:", "rule_drop::ruleset:0", "rule_step:undo:f-1:1", "confirm:rule:f-1:1:1"):
        told = len(ana.inbox)
        await ana.press_stale(shown, route)
        assert ["Manage Server" in each.text for each in ana.inbox[told:]] == [True], route
    assert world.game.servers[world.guild.id] == before


async def test_a_refused_number_is_kept_and_an_outdated_form_does_nothing(world, admin):
    shown = await open_rule(admin, "battle.level_cap", format=CUP)
    assert "from 1 to 100" in (await admin.fill(shown, "rule_form:", {"value": "1000"})).text
    assert form_answers(opened := await admin.open_form(shown, "rule_form:")) == {"value": "1000"}
    await world.as_bot(revisions.set_values(world.game, world.who(admin), {"level_cap": "20"}))
    assert "have changed" in (await admin.submit(opened, {"value": "10"})).text
    assert rules(world, CUP).battle.level_cap == 20


async def test_the_menu_that_bans_cannot_lift_a_ban(world):
    admin = await world.member("Root", admin=True)
    shown = await open_rule(admin, SPECIES)
    first = shown.control("rule_set:")["options"][0]["value"]
    await admin.press(shown, "rule_set:", first)
    ban, lift, _ = (
        [each["value"] for each in menu["options"]] for menu in (await open_rule(admin, SPECIES)).controls("rule_set:")
    )
    assert first not in ban and lift == [first]
