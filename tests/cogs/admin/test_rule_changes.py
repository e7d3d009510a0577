"""A change of rules loses nothing unasked, and can be read back whole."""

import threading

import pytest

from cogs.ui.rule_words import rule_name
from engine.content.rules import files
from engine.content.rules.keys import differences
from engine.game.admin import revisions
from engine.game.core.servers import DEFAULT_RULES
from tests.support.playing import at_once, join
from tests.support.rules import manage

PARTIAL = ("rules.toml", b"[capture]\nthrows = 5")


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


def rules(world):
    return world.game.servers[world.guild.id].rules


def answer(question, label):
    return next(each["custom_id"] for each in question.controls("confirm:") if each["label"].startswith(label))


@pytest.mark.parametrize(("label", "energy"), [("Keep", 7), ("Replace", DEFAULT_RULES.capture.max_energy)])
async def test_a_partial_import_asks_before_it_resets_other_rules(world, admin, label, energy):
    await admin.slash("ruleset set", key="max_energy", value="7")
    before = rules(world)
    question = await admin.slash("ruleset import", file=PARTIAL)
    assert rules(world) == before
    assert f"Most energy a player can hold: 7 → **{DEFAULT_RULES.capture.max_energy}**" in question.text
    await world.restart()
    await admin.press(question, answer(question, label))
    assert (rules(world).capture.throws, rules(world).capture.max_energy) == (5, energy)


async def test_an_import_that_names_every_changed_rule_asks_nothing(world, admin):
    await admin.slash("ruleset set", key="throws", value="7")
    await admin.slash("ruleset import", file=("rules.toml", b"throws = %d" % DEFAULT_RULES.capture.throws))
    assert rules(world) == DEFAULT_RULES


async def test_an_import_is_read_off_the_event_loop(admin, monkeypatch):
    threads, read = [], files.read_rules
    monkeypatch.setattr(files, "read_rules", lambda *given: threads.append(threading.current_thread()) or read(*given))
    await admin.slash("ruleset import", file=PARTIAL)
    assert threads and threading.current_thread() not in threads


async def test_a_question_is_answered_once_and_only_by_an_admin(world, admin, ana):
    await admin.slash("ruleset set", key="max_energy", value="7")
    question, other = [await admin.slash("ruleset import", file=PARTIAL) for _ in range(2)]
    await ana.press_stale(await ana.slash("rules"), answer(question, "Replace"))
    assert rules(world).capture.max_energy == 7
    await at_once(world, *((admin, question, answer(question, label)) for label in ("Keep", "Replace")))
    assert world.game.servers[world.guild.id].revision == 2
    assert "have changed since" in (await admin.press(other, "confirm:")).text


async def test_only_the_newest_questions_are_kept(world, admin, monkeypatch):
    monkeypatch.setattr(revisions, "PROPOSALS_KEPT", 1)
    old, new = [await admin.slash("ruleset preview", key="throws", value=value) for value in "56"]
    await admin.press(old, "confirm:")
    assert rules(world) == DEFAULT_RULES
    await admin.press(new, "confirm:")
    assert rules(world).capture.throws == 6


@pytest.mark.parametrize(("label", "banned"), [("Keep", ("guarito", "pirua")), ("Replace", ("guarito",))])
async def test_a_second_ban_asks_before_it_lifts_the_first(world, admin, label, banned):
    await admin.slash("ruleset set", key="banned_species", value="pirua")
    question = await admin.slash("ruleset set", key="banned_species", value="guarito")
    assert rules(world).battle.banned_species == ("pirua",)
    assert "Species allowed again: **Piruá**" in question.text
    await admin.press(question, answer(question, label))
    assert rules(world).battle.banned_species == banned
    await admin.slash("ruleset set", key="banned_species", value="none")
    assert rules(world) == DEFAULT_RULES


async def test_lists_have_add_and_remove(world, admin):
    await admin.slash("ruleset add", key="banned_species", value="PIRUÁ")
    await admin.slash("ruleset add", key="banned_species", value="guarito, botiri")
    assert rules(world).battle.banned_species == ("botiri", "guarito", "pirua")
    assert len(await admin.suggest("ruleset remove", "value", "", key="banned_species")) == 3
    assert (
        "Species allowed again: **Guarito**"
        in (await admin.slash("ruleset remove", key="banned_species", value="guarito")).text
    )
    assert "not on" in (await admin.slash("ruleset remove", key="banned_species", value="guarito, pirua")).text
    assert "not a list" in (await admin.slash("ruleset add", key="throws", value="1")).text
    assert rules(world).battle.banned_species == ("botiri", "pirua")


async def test_a_long_list_can_be_applied_from_its_preview_and_read_back_whole(world, admin, monkeypatch):
    monkeypatch.setattr("cogs.admin.preview.PAIRS", 1)
    moves = sorted(world.game.pack.move_names)
    shown = await admin.slash("ruleset preview", key="banned_moves", value=", ".join(moves[:-1]))
    await admin.press(shown, "confirm:")
    assert rules(world).battle.banned_moves == tuple(moves[:-1])
    await admin.slash("ruleset set", key="banned_moves", value=", ".join(moves))
    t, history = world.bot.texts["en"], await admin.press(await admin.slash("rules"), "revisions:")
    assert f"Moves banned: **{t.move(moves[-1])}**" in history.text
    seen = await every_page(admin, await admin.press(history, "revision:", "1"))
    assert [move for move in moves[:-1] if t.move(move) not in seen] == []


async def every_page(member, shown):
    seen = shown.text
    while onward := [each for each in shown.controls("revision:") if each.get("emoji", {}).get("name") == "▶️"]:
        seen += (await member.press(shown, onward[0]["custom_id"])).text
    return seen


async def test_history_reaches_every_change_of_a_revision(world, admin):
    names = [name for name in type(DEFAULT_RULES.formation).model_fields if name.endswith(("_factor", "_seconds"))]
    lines = [f"formation.{name} = {getattr(DEFAULT_RULES.formation, name) * 0.99}" for name in names]
    await admin.slash("ruleset import", file=("rules.toml", "\n".join([*lines, "throws = 5", "slots = 2"]).encode()))
    changes = differences(DEFAULT_RULES, rules(world))
    assert len(changes) > 10
    history = await admin.press(await admin.slash("rules"), "revisions:")
    assert "more lines" in history.text
    seen = await every_page(admin, await admin.press(history, "revision:", "1"))
    assert [key for key in changes if rule_name(world.bot.texts["en"], key) not in seen] == []


async def test_redo_takes_back_each_undo_until_a_new_change(world, admin):
    for value in "567":
        await admin.slash("ruleset set", key="throws", value=value)
    undone = await admin.slash("ruleset undo")
    assert undone.controls("rule_step:redo") and not undone.controls("rule_step:undo")
    for command, throws in [("undo", 5), ("redo", 6), ("undo", 5), ("redo", 6), ("redo", 7), ("undo", 6)]:
        await admin.press(await manage(admin), f"rule_step:{command}")
        assert rules(world).capture.throws == throws
    await admin.slash("ruleset set", key="slots", value="2")
    assert not (await manage(admin)).controls("rule_step:redo")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("1v1", "tempo.team_size"),
        ("x1", "tempo.team_size"),
        ("short", "battle.time_cap_seconds"),
        ("shorter battles", "battle.time_cap_seconds"),
        ("batalhas curtas", "battle.time_cap_seconds"),
        ("especies proibidas", "battle.banned_species"),
        ("regain energy", "capture.energy_minutes"),
    ],
)
async def test_rules_are_found_by_meaning(admin, typed, key):
    assert key in [each["value"] for each in await admin.suggest("ruleset set", "key", typed)][:2]
    assert f"`{key}`" in (await admin.slash("ruleset set", key=typed, value="1")).text


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
async def test_a_suggestions_label_works_as_its_value(world, locale):
    admin = await world.member("Ada", admin=True, locale=locale)
    key = (await admin.suggest("ruleset set", "key", "throws"))[0]["name"]
    offered = await admin.suggest("ruleset set", "value", "6", key=key)
    for each in (offered[0], offered[-1]):
        await admin.slash("ruleset set", key=key, value=each["name"])
        assert rules(world).capture.throws == int(each["value"])
    for command, left in (("ruleset add", 1), ("ruleset remove", 0)):
        key = (await admin.suggest(command, "key", "moves"))[0]["name"]
        await admin.slash(command, key=key, value=(await admin.suggest(command, "value", "", key=key))[0]["name"])
        assert len(rules(world).battle.banned_moves) == left
