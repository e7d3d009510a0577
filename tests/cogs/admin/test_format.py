"""Duel formats, through their commands, buttons and forms."""

import json

import pytest
from sqlalchemy import select

from cogs.admin import preview
from engine.content.rules.keys import flatten
from engine.game.admin import retention
from engine.game.core.context import DAY_MS
from engine.game.core.duel_formats import MAX_FORMATS, format_called, formats_of
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.tables.boards import headcounts, scores
from engine.storage.tables.rules import format_revisions, formats
from tests.support.playing import at_once, duel, give_up, join, newest, spectated
from tests.support.rules import manage, open_rule, turn

CUP = "Little Cup"


@pytest.fixture
async def admin(world):
    return await join(world, "Root", admin=True)


@pytest.fixture
async def cup(admin):
    """Its screen."""
    return await admin.slash("format create", name=CUP)


def found(world, typed=CUP):
    return format_called(world.game.servers[world.guild.id], world.game.pack, typed)


def names(world):
    return [each.name for each in formats_of(world.game.servers[world.guild.id], world.game.pack)]


def answer(question, label):
    return next(each["custom_id"] for each in question.controls("confirm:") if each["label"].startswith(label))


async def tune(admin, key, value, format=CUP):
    return await admin.slash("ruleset set", format=format, key=key, value=str(value))


async def rate(world, member, typed, score, season=1):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        key = BoardKey(world.guild.id, found(world, typed).board, season)
        await put_score(scope.tx, key, scope.player.id, None, score, wins=1)


async def stored(world, column):
    async with world.game.database.read() as tx:
        return await tx.column(select(column))


async def test_an_admin_makes_a_cup_with_buttons_and_forms_alone(world, admin, ana):
    await admin.fill(await manage(admin), "format_form:", {"name": CUP})
    for key, value in (("battle.level_cap", "10"), ("entry.legendaries", "0")):
        await admin.fill(await open_rule(admin, key, format=CUP), "rule_form:", {"value": value})
    await admin.press(await open_rule(admin, "entry.evened_rolls", format=CUP), "rule_set:", "true")
    await world.restart()
    expected = {"ruleset": "tempo", "battle.level_cap": 10, "entry.legendaries": 0, "entry.evened_rolls": True}
    seen = await ana.slash("rules", format="litle cup")
    assert found(world).overrides == expected
    assert all(words in seen.text for words in ("3v3 at level 10", "no legendaries", "are evened"))
    assert not seen.controls("rules_manage")
    assert CUP in (await ana.press(seen, "board:")).text
    assert found(world, "tempo").rules.battle.level_cap == 50


async def test_a_format_follows_the_server_except_where_it_was_set(world, admin, cup):
    assert "stays 50" in (await tune(admin, "level_cap", 50)).text
    await admin.slash("ruleset set", key="level_cap", value="20")
    await admin.slash("ruleset set", key="time_cap_seconds", value="100")
    await admin.slash("ruleset set", key="ruleset", value="mercy")
    rules = found(world).rules
    assert (rules.ruleset, rules.battle.level_cap, rules.battle.time_cap_seconds) == ("tempo", 50, 100)
    assert (
        "50 → **20**" in (await admin.press(await open_rule(admin, "battle.level_cap", format=CUP), "rule_drop:")).text
    )
    await admin.slash("ruleset set", key="level_cap", value="30")
    assert found(world).rules.battle.level_cap == 30
    assert "50 → **20**" in (await admin.press(await admin.slash("rules", format=CUP), "revisions:")).text


async def test_undo_and_redo_keep_to_their_own_format(world, admin, cup):
    for level in (10, 20):
        await tune(admin, "level_cap", level)
    await tune(admin, "level_cap", 7, "tempo")
    levels = []
    for action in ("undo", "undo", "undo", "redo", "redo", "redo"):
        if possible := (shown := await manage(admin, format=CUP)).controls(f"rule_step:{action}"):
            await admin.press(shown, f"rule_step:{action}")
        levels.append((found(world).rules.battle.level_cap, bool(possible)))
    assert levels == [(10, True), (50, True), (50, False), (10, True), (20, True), (20, False)]
    assert found(world, "tempo").rules.battle.level_cap == 7
    assert "no change left" in (await admin.slash("ruleset undo")).text


async def test_a_button_pressed_twice_at_once_acts_once(world, admin, cup):
    await tune(admin, "level_cap", 10)
    shown = await tune(admin, "level_cap", 20)
    await at_once(world, *[(admin, shown, shown.control("rule_step:undo")["custom_id"])] * 2)
    assert found(world).rules.battle.level_cap == 10


async def test_another_ruleset_drops_the_old_ones_keys(world, admin, cup):
    await tune(admin, "damage_scale", 2)
    await tune(admin, "ruleset", "formation")
    assert found(world).overrides == {"ruleset": "formation"}


@pytest.mark.parametrize(
    ("format", "key", "value", "words"),
    [
        (CUP, "level_cap", "0", "from 1 to 100"),
        (CUP, "level_cap", "NaN", "from 1 to 100"),
        (CUP, "throws", "5", "whole server"),
        (CUP, "rated_per_pair", "5", "whole server"),
        (CUP, "formation.team_size", "2", "another ruleset"),
        (CUP, "levle_cap", "5", "battle.level_cap"),
        ("Litle Cup", "level_cap", "5", "Little Cup"),
        ("mercy", "ruleset", "tempo", "always plays Mercy"),
        ("rental", "hand_size", "2", "cannot be picked from a hand of 2"),
        ("rental", "hand_size", "6", "already like that"),
    ],
)
async def test_a_bad_change_says_why_and_changes_nothing(world, admin, cup, format, key, value, words):
    assert words in (await tune(admin, key, value, format)).text.replace("\u200b", "")
    assert await stored(world, format_revisions.c.action) == ["create"]


async def test_bans_are_added_and_removed_but_never_leave_too_few(world, admin, cup):
    first, second, *rest = [each.id for each in world.game.pack.final_forms]
    await admin.slash("ruleset add", key="banned_species", value=first)
    await admin.slash("ruleset add", format=CUP, key="banned_species", value=second)
    assert set(found(world).rules.battle.banned_species) == {first, second}
    suggested = await admin.suggest("ruleset remove", "value", "", key="banned_species", format=CUP)
    assert {each["value"] for each in suggested} == {first, second}
    assert (
        "every final form"
        in (await admin.slash("ruleset add", format=CUP, key="banned_species", value=",".join(rest))).text
    )
    assert (
        "A draft needs 12"
        in (await admin.slash("ruleset add", format="rental", key="banned_species", value=",".join(rest))).text
    )
    question = await tune(admin, "banned_species", rest[0])
    await admin.press(question, answer(question, "Keep"))
    await admin.slash("ruleset remove", format=CUP, key="banned_species", value=first)
    assert set(found(world).rules.battle.banned_species) == {second, rest[0]}


async def test_a_player_can_read_every_ban(world, admin, cup, ana):
    moves = world.game.pack.moves
    await admin.slash("ruleset add", format=CUP, key="banned_moves", value=",".join(moves))
    text = (shown := await open_rule(ana, "battle.banned_moves", format=CUP)).text
    while await turn(ana, shown, "rule:"):
        text += shown.text
    assert all(world.game.pack.move_names[each]["en"] in text for each in moves)


async def test_two_formats_run_side_by_side_each_on_its_own_ladder(world, admin, cup, ana, bo):
    await tune(admin, "level_cap", 10)
    panels = await duel(ana, bo, format=CUP), await duel(admin, await join(world, "Cy"), format="tempo")
    await tune(admin, "level_cap", 20)
    levels = [
        {each.level for side in live.record.setup.sides for each in side.fighters} for live in world.game.live.values()
    ]
    assert levels == [{10}, {50}]
    for member, panel in zip((ana, admin), panels, strict=True):
        await give_up(member, panel)
    own, other = (await bo.slash("leaderboard", format=CUP)).text, (await bo.slash("leaderboard", format="tempo")).text
    assert ("**Ana**" in own, "**Cy**" in own, "**Ana**" in other, "**Cy**" in other) == (True, False, False, True)


async def test_deleting_closes_its_challenges_and_unrates_its_running_duels(world, admin, cup, ana, bo):
    cy = await join(world, "Cy")
    await admin.slash("duel challenge", opponent=cy, format=CUP)
    closing = newest(cy, "accept:")
    await cy.slash("duel challenge", opponent=admin)
    staying, panel = newest(cy, "accept:"), await duel(ana, bo, format=CUP)
    await admin.press(await admin.slash("format delete", format=CUP), "confirm:")
    await give_up(ana, panel)
    await world.wait(6)
    assert "no rating changed" in spectated(bo).text
    assert not [each for each in await stored(world, scores.c.board) if each.startswith("duel")]
    assert "is closed" in closing.text
    assert staying.controls("accept:")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("LITTLE  cup", "already called"),
        ("formacao", "already called"),
        ("Aluguel", "already called"),
        ("F-2", "looks like the id"),
        ("\u3164", None),
        (" ", None),
        ("www.evil.example", None),
    ],
)
async def test_a_name_cannot_pose_as_another_or_as_nothing(world, admin, cup, name, words):
    assert (words or "") in (await admin.slash("format create", name=name)).text
    assert len(names(world)) == 6


async def test_a_name_is_only_ever_text(world, admin, ana):
    name = "@everyone **{x}** <@1"[:20]
    await admin.slash("format create", name=name)
    await rate(world, ana, name, 1200)
    screens = [
        *[await admin.slash(each, format=name) for each in ("rules", "format delete")],
        await admin.slash("ruleset set", key="level_cap", value="5", format=name),
        await admin.slash("ruleset set", key="level_cap", value="6"),
        *[await admin.slash(each) for each in ("rules", "arena audit")],
        await ana.slash("profile"),
        await ana.slash("leaderboard", format=name),
    ]
    for shown in screens:
        assert "@\u200beveryone \\*\\*{x}\\*\\*" in shown.text
        assert "@everyone" not in shown.text


async def test_six_made_formats_fit_and_a_seventh_is_refused(world, admin):
    for number in range(MAX_FORMATS - 6):
        await admin.slash("format create", name=f"{number}".rjust(20, "W"))
    shown = await manage(admin)
    opened = [await admin.open_form(shown, "format_form:") for _ in range(2)]
    await admin.submit(opened[0], {"name": "Last"})
    assert "can have 11" in (await admin.submit(opened[1], {"name": "One more"})).text
    shown = await admin.slash("rules")
    assert len(shown.control("rules::")["options"]) == len(names(world)) == MAX_FORMATS
    assert all(name in shown.text for name in names(world))
    assert len((await admin.slash("leaderboard", board="duel")).control("ladders:")["options"]) == MAX_FORMATS


async def test_a_ladder_keeps_its_ratings_through_a_rename_and_starts_afresh_each_season(world, admin, cup, ana):
    await rate(world, ana, CUP, 1234)
    await admin.slash("format rename", format=CUP, name="Taça")
    assert "Taça: **1,234**" in (await ana.slash("profile")).text
    assert "1,234" not in (await ana.slash("leaderboard", format="tempo")).text
    board = await ana.slash("leaderboard", format="TACA")
    assert "1,234" in (await ana.press(board, "share:")).text
    assert "Tower · Tempo" in (await ana.press(board, "boards:", "tower")).text
    exported = json.loads(await (await ana.slash("account export")).message.attachments[0].read())
    assert {"key": "f-1", "name": "Taça", "board": "duel:f-1"} in exported["formats"]
    assert [each["score"] for each in exported["scores"] if each["board"] == "duel:f-1"] == [1234]
    await admin.press(await admin.slash("arena season"), "confirm:season")
    assert "1,234" not in (await ana.slash("leaderboard", format="Taça")).text
    assert "1,234" in (await ana.slash("leaderboard", format="Taça", season=1)).text


async def test_the_default_is_the_rulesets_until_admins_choose_and_after_they_delete_it(world, admin, cup):
    await admin.slash("ruleset set", key="ruleset", value="mercy")
    assert found(world, None).key == "mercy"
    await admin.slash("format default", format=CUP)
    assert CUP in (await admin.slash("leaderboard", board="duel")).text
    assert "Tower · Mercy" in (await admin.slash("leaderboard", board="tower")).text
    question = await admin.slash("format delete", format=CUP)
    assert "Mercy becomes the default" in question.text
    await admin.press(question, "confirm:")
    assert found(world, None).key == "mercy"


async def test_deleting_says_what_goes_and_leaves_nothing_to_a_namesake(world, admin, cup, ana, bo):
    for member, typed, season in ((ana, CUP, 1), (ana, CUP, 2), (bo, CUP, 1), (bo, "tempo", 1)):
        await rate(world, member, typed, 1100, season)
    board, question = await ana.slash("leaderboard", format=CUP), await admin.slash("format delete", format=CUP)
    assert "2 members' ratings" in question.text
    assert CUP in names(world)
    await admin.press(question, "confirm:format_delete:")
    for table in (scores, headcounts):
        assert [each for each in await stored(world, table.c.board) if each.startswith("duel")] == ["duel:tempo"]
    assert await stored(world, format_revisions.c.format) == []
    await world.restart()
    await admin.slash("format create", name=CUP)
    assert found(world).key == "f-2"
    assert "has been deleted" in (await ana.press(board, "share:")).text
    assert "has been deleted" in (await admin.press(cup, "rules_manage:")).text
    assert "deleted the format Little Cup" in (await admin.slash("arena audit")).text


async def test_a_built_in_format_is_tuned_and_reset_but_stays(world, admin):
    usual = flatten(found(world, "rental").rules)
    await tune(admin, "team_size", 2, "rental")
    assert "pick 2" in (await admin.slash("rules", format="rental")).text
    assert "cannot be renamed" in (await admin.slash("format delete", format="rental")).text
    assert "cannot be renamed" in (await admin.slash("format rename", format="rental", name="Mine")).text
    question = await admin.slash("ruleset reset", format="rental")
    assert "2 → **3**" in question.text
    await admin.press(question, "confirm:")
    assert flatten(found(world, "rental").rules) == usual


async def test_a_preview_changes_nothing_until_it_is_applied_and_only_to_its_format(world, admin, cup, monkeypatch):
    monkeypatch.setattr(preview, "PAIRS", 2)
    await admin.slash("ruleset set", key="max_energy", value="1")
    shown = await admin.slash("ruleset preview", format=CUP, key="creatures", value="draft")
    assert "Median duel" in shown.text
    assert "energy" not in shown.text
    assert found(world).rules.entry.creatures == "own"
    number = shown.control("confirm:rule:")["custom_id"].rpartition(":")[2]
    await admin.press_stale(cup, f"confirm:rule::1:{number}")
    await admin.press(shown, "confirm:rule:")
    assert (found(world).rules.entry.creatures, world.game.servers[world.guild.id].revision) == ("draft", 1)
    assert "Creatures: players' own → **picked from a dealt hand**" in (await admin.slash("arena audit")).text


async def test_an_exported_format_comes_back_whole(world, admin):
    await admin.slash("format create", name='Ana\'s "#1" \\ Taça', copy="rental")
    await admin.slash("ruleset add", format="f-1", key="banned_moves", value=",".join(list(world.game.pack.moves)[:12]))
    before = found(world, "f-1")
    data = await (await admin.slash("ruleset export", format="f-1")).message.attachments[0].read()
    await admin.press(await admin.slash("format delete", format="f-1"), "confirm:")
    await admin.slash("ruleset import", file=("cup.toml", data))
    after = found(world, "f-2")
    assert (after.name, after.overrides, after.rules) == (before.name, before.overrides, before.rules)


@pytest.mark.parametrize(("label", "level"), [("Keep", 10), ("Replace", 50)])
async def test_an_import_asks_before_it_drops_what_was_set(world, admin, cup, label, level):
    await tune(admin, "level_cap", 10)
    question = await admin.slash("ruleset import", format=CUP, file=("f.toml", b"legendaries = 0"))
    assert found(world).rules.entry.legendaries == 1
    await world.restart()
    await admin.press(question, answer(question, label))
    assert (found(world).rules.entry.legendaries, found(world).rules.battle.level_cap) == (0, level)


async def test_a_file_with_a_formats_name_asks_and_one_a_letter_off_makes_another(world, admin, cup):
    question = await admin.slash("ruleset import", file=("f.toml", b"name = little cup\nteam_size = 1"))
    assert found(world).rules.team_size("tempo") == 3
    await admin.press(question, "confirm:")
    await admin.slash("ruleset import", file=("f.toml", b"name = Little Cap\nteam_size = 2"))
    assert [found(world, each).rules.team_size("tempo") for each in (CUP, "Little Cap")] == [1, 2]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"name = A\n[capture]\nthrows = 5", "whole server"),
        (b"name = A\nformat = 3", "newest is 2"),
        (b"name = A\nName = B", "already set on line 1"),
        (b"name = [A]", "in quotes"),
        (b"name = Rental\nruleset = mercy", "always plays Tempo"),
        (b"name = A\n" + b"#" * 70_000, "over 64 KiB"),
    ],
    ids=lambda each: str(each)[:20],
)
async def test_a_bad_file_says_why_and_makes_nothing(world, admin, data, words):
    assert words in (await admin.slash("ruleset import", file=("f.toml", data))).text
    assert (len(names(world)), world.game.servers[world.guild.id].revision) == (5, 0)


async def test_suggestions_fit_the_format_and_a_label_stands_for_its_value(world, admin):
    await admin.slash("format create", name="Cup (small) · 2", copy="formation")
    (suggested,) = await admin.suggest("ruleset set", "format", "cup")
    keys = await admin.suggest("ruleset set", "key", "team", format=suggested["name"])
    assert {each["value"].partition(".")[0] for each in keys} <= {"formation", "entry", "battle"}
    await admin.slash("ruleset set", format=suggested["name"], key=keys[0]["name"], value="2")
    assert found(world, "f-1").rules.team_size("formation") == 2


async def test_rules_that_cannot_be_read_follow_the_server_until_mended(world, admin, cup):
    rules = {"format": 2, "changes": {"ruleset": "mercy", "battle.level_cap": 999, "entry.future": 1}}
    async with world.game.database.write(world.guild.id) as tx:
        await tx.update(format_revisions, format_revisions.c.number == 1, rules=rules)
    await world.restart()
    text = (await admin.slash("rules", format=CUP)).text
    assert all(words in text for words in ("cannot read", "future", "Mercy, 1v1, with"))
    assert "cannot read" not in (await tune(admin, "level_cap", 9)).text


async def test_formats_forget_a_deleted_author_and_go_with_their_server(world, admin, cup):
    exported = json.loads(await (await admin.slash("account export")).message.attachments[0].read())
    assert [(each["format"], each["action"]) for each in exported["format_revisions"]] == [("f-1", "create")]
    await admin.press(await admin.slash("account delete"), "confirm:account")
    assert await stored(world, format_revisions.c.author_name) == [""]
    await retention.left(world.game, world.guild.id)
    world.skip((retention.GRACE_DAYS + 1) * DAY_MS / 1000)
    await retention.sweep(world.game, lambda _: True, lambda _: False)
    assert await stored(world, formats.c.name) == await stored(world, format_revisions.c.number) == []


async def test_a_ruleset_without_growth_claims_no_level_and_no_rolls(ana):
    grown, plain = [(await ana.slash("rules", format=each)).text for each in ("tempo", "mercy")]
    assert "at level 50" in grown and "IVs" in grown
    assert "Mercy, 1v1, with your own creatures." in plain and "IVs" not in plain


async def test_the_practice_screen_offers_the_default_format_as_the_usual_one(world, ana):
    admin = await world.member("Mod", admin=True)
    await admin.slash("format create", name="Cup")
    await admin.slash("format default", format="Cup")
    shown = await ana.press(await ana.press(await ana.slash("start"), "duel"), "sparring")
    assert "usually plays Cup" in shown.text
    assert "Practice · Cup" in (await give_up(ana, await ana.press(shown, "practice:f-1"))).text
