import pytest

from cogs.runtime.heavy_work import PER_MINUTE
from engine.content.rules.keys import PARAMETERS
from engine.game.core.servers import DEFAULT_RULES
from tests.support.playing import duel, finish, give_up, join, panel_of, spectated, stock, stored

CHANGING = {
    "use": {"ruleset": "mercy"},
    "set": {"key": "team_size", "value": "1"},
    "preview": {"key": "team_size", "value": "1"},
    "add": {"key": "banned_species", "value": "pirua"},
    "remove": {"key": "banned_species", "value": "pirua"},
    "undo": {},
    "redo": {},
    "reset": {},
    "import": {"file": ("rules.toml", b"ruleset = 'mercy'")},
}


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


def rules(world):
    return world.game.servers[world.guild.id].rules


async def test_an_ordinary_member_may_look_but_not_change(world, ana):
    for command, options in CHANGING.items():
        assert "needs Manage Server" in (await ana.slash(f"ruleset {command}", **options)).text
    shown = await ana.slash("ruleset show")
    assert "`team_size` **3**" in shown.text
    for custom_id in ("confirm:rule:0:team_size:1", "confirm:rules_reset:0"):
        await ana.press_stale(shown, custom_id)
    assert rules(world) == DEFAULT_RULES
    assert "never been changed" in (await ana.slash("ruleset history")).text


async def test_every_section_shows_in_both_languages(world):
    for locale in ("en-US", "pt-BR"):
        member = await world.member(locale, locale=locale)
        shown, seen = await member.slash("ruleset show"), ""
        for option in shown.control("rules:")["options"]:
            seen += (await member.press(shown, "rules:", option["value"])).text
            while onward := [each["custom_id"] for each in shown.controls("rules:") if each["custom_id"][-2:] == ":2"]:
                seen += (await member.press(shown, onward[0])).text
        assert all(f"`{each.name}`" in seen for each in PARAMETERS.values() if each.section)


async def test_changes_are_revisions_that_undo_one_by_one_and_outlive_a_restart(world, admin):
    await admin.slash("ruleset set", key="Team Size", value="2")
    await admin.slash("ruleset set", key="tempo.stab", value="1,75")
    await admin.slash("ruleset use", ruleset="formation")
    await world.restart()
    await admin.slash("ruleset undo")
    assert (rules(world).ruleset, rules(world).tempo.stab) == ("tempo", 1.75)
    await admin.slash("ruleset undo")
    assert (rules(world).tempo.stab, rules(world).tempo.team_size) == (1.5, 2)
    await admin.press(await admin.slash("ruleset reset"), "confirm:")
    assert rules(world) == DEFAULT_RULES
    history = (await admin.slash("ruleset history")).text
    assert history.count("Root") == 6
    assert "`tempo.stab` 1.5 → **1.75**" in history


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "1e99", "9" * 400, "2.5", "two", "1,000"])
async def test_a_bad_value_is_refused_by_name_and_the_old_rules_stand(world, admin, value):
    assert "tempo.team\\_size" in (await admin.slash("ruleset set", key="team_size", value=value)).text
    assert rules(world) == DEFAULT_RULES


async def test_an_unknown_key_gets_a_suggestion_and_autocomplete_explains(admin):
    assert "Did you mean" in (await admin.slash("ruleset set", key="team_sise", value="2")).text
    first = (await admin.suggest("ruleset set", "key", "team"))[0]
    assert first["name"].startswith("tempo.team_size = 3 (1–5) ")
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
    (file,) = (await ana.slash("ruleset export")).message.attachments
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
