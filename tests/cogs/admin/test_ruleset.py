import pytest

from cogs.runtime.heavy_work import PER_MINUTE
from cogs.ui.rule_words import rule_name
from engine.game.admin.layers import SERVER_KEYS
from engine.game.core.servers import DEFAULT_RULES
from tests.support.playing import duel, finish, give_up, join, panel_of, spectated, stock, stored
from tests.support.rules import turn


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


def rules(world):
    return world.game.servers[world.guild.id].rules


async def test_a_member_who_is_shown_the_commands_may_still_not_change(world, ana, monkeypatch):
    for command in world.env.backend.commands[None].values():
        monkeypatch.setitem(command, "default_member_permissions", None)
    ban = {"key": "banned_species", "value": "pirua"}
    commands = {f"ruleset {each}": ban for each in ("set", "add", "remove", "preview")}
    commands |= {"ruleset undo": {}, "ruleset reset": {}, "ruleset import": {"file": ("r.toml", b"throws = 5")}}
    commands |= {f"format {each}": {"format": "mercy"} for each in ("delete", "default")}
    commands |= {"format create": {"name": "A"}, "format rename": {"format": "mercy", "name": "A"}}
    for command, options in commands.items():
        assert "needs Manage Server" in (await ana.slash(command, **options)).text
    assert rules(world) == DEFAULT_RULES
    assert "never been changed" in (await ana.press(await ana.slash("rules"), "revisions:")).text


async def test_every_section_shows_in_both_languages(world):
    for locale in ("en-US", "pt-BR"):
        member = await world.member(locale, locale=locale)
        seen, t = "", world.bot.texts["pt-BR" if locale == "pt-BR" else "en"]
        for option in (await member.slash("rules")).control("rule_part:")["options"]:
            seen += (shown := await member.press(await member.slash("rules"), "rule_part:", option["value"])).text
            while await turn(member, shown, "rule_part:"):
                seen += shown.text
            world.skip(5)
        assert [key for key in SERVER_KEYS if rule_name(t, key, in_section=True) not in seen] == []


async def test_changes_are_revisions_that_undo_one_by_one_and_outlive_a_restart(world, admin):
    await admin.slash("ruleset set", key="Team Size", value="2")
    await admin.slash("ruleset set", key="tempo.stab", value="1,75")
    await admin.slash("ruleset set", key="ruleset", value="formation")
    await world.restart()
    await admin.slash("ruleset undo")
    assert (rules(world).ruleset, rules(world).tempo.stab) == ("tempo", 1.75)
    await admin.slash("ruleset undo")
    assert (rules(world).tempo.stab, rules(world).tempo.team_size) == (1.5, 2)
    await admin.press(await admin.slash("ruleset reset"), "confirm:")
    assert rules(world) == DEFAULT_RULES
    history = (await admin.press(await admin.slash("rules"), "revisions:")).text
    assert history.count("Root") == 5 and "Revision 6" in history
    assert "own element: 1.5 → **1.75**" in history


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "1e99", "9" * 400, "2.5", "two", "1,000"])
async def test_a_bad_value_is_refused_by_name_and_the_old_rules_stand(world, admin, value):
    assert "tempo.team\\_size" in (await admin.slash("ruleset set", key="team_size", value=value)).text
    assert rules(world) == DEFAULT_RULES


async def test_an_unknown_key_gets_a_suggestion_and_autocomplete_explains(admin):
    assert "Did you mean" in (await admin.slash("ruleset set", key="team_sise", value="2")).text
    first = (await admin.suggest("ruleset set", "key", "team"))[0]
    assert first["name"].startswith("tempo.team_size = 3 (Creatures on each side)")
    assert len(await admin.suggest("ruleset set", "key", "")) == 25
    offered = await admin.suggest("ruleset set", "value", "botiri, guarit", key="banned_species")
    assert offered[0]["value"] == "botiri,guarito"


async def test_a_running_battle_keeps_its_rules(world, admin, ana, bo):
    await stock(world, ana, "pirua", count=2)
    shown = await duel(ana, bo)
    await admin.slash("ruleset set", key="team_size", value="1")
    await world.restart()
    await world.wait(2)
    assert len(shown.controls("move:1:0:s")) == 2
    await give_up(ana, shown)
    assert not (await duel(ana, bo)).controls("move:2:0:s")


async def test_banned_species_sit_out_and_banned_moves_are_taken_away(world, admin, ana, bo):
    await admin.slash("ruleset set", key="banned_moves", value="Pata Quente")
    shown = await duel(ana, bo)
    assert not any("Hot Paws" in each.get("label", "") for each in shown.controls())
    await give_up(ana, shown)
    await admin.slash("ruleset set", key="banned_species", value="GUARITO")
    assert "its species is banned" in (await ana.slash("duel challenge", opponent=bo)).text
    assert (await ana.slash("capture")).controls("throw:")


async def test_an_export_imports_again_and_a_bad_file_changes_nothing(world, admin, ana):
    await admin.slash("ruleset set", key="max_energy", value="7")
    (file,) = (await admin.slash("ruleset export")).message.attachments
    data = await file.read()
    await admin.slash("ruleset undo")
    assert "rules.toml" in (await admin.slash("ruleset import", file=("rules.toml", b"[tempo]\nstab = -1"))).text
    assert "64 KiB" in (await admin.slash("ruleset import", file=("big.toml", b" " * 70_000))).text
    assert rules(world) == DEFAULT_RULES
    await admin.slash("ruleset import", file=("rules.toml", data.decode().encode("utf-16")))
    assert rules(world).capture.max_energy == 7


async def test_only_a_few_duels_a_day_between_one_pair_are_rated(world, ana, bo):
    for first, second in ((ana, bo), (bo, ana), (ana, bo)):
        await give_up(first, await duel(first, second))
    before = (await stored(world, ana))["scores"]
    offer = await ana.slash("duel challenge", opponent=bo, format="mercy")
    assert "This one is friendly: a pair gets" in offer.text
    await bo.press(offer, "accept:")
    await finish(world, panel_of(bo))
    assert (await stored(world, ana))["scores"] == before
    world.skip(86_400)
    await duel(ana, bo)
    assert "Rated" in spectated(ana).text


async def test_imports_count_as_heavy_work(world, admin):
    for _ in range(PER_MINUTE):
        async with world.bot.heavy_work.turn(world.who(admin)):
            pass
    await admin.slash("ruleset import", file=("rules.toml", b"[capture]\nmax_energy = 7"))
    assert rules(world) == DEFAULT_RULES
    world.skip(60)
    await admin.slash("ruleset import", file=("rules.toml", b"[capture]\nmax_energy = 7"))
    assert rules(world).capture.max_energy == 7
