"""The release's database opens whole, and its players play on."""

import re

import pytest

from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.game import startup
from engine.game.battles import replays
from engine.game.core.context import Who
from engine.game.core.servers import read_revisions
from engine.game.old_replays import pruning
from engine.game.rankings import leaderboards
from tests.support import invariants
from tests.support.playing import ManualClock, export, finish, stored
from tests.support.release import (
    FACTS,
    RELEASE_94C3FCB,
    figures,
    in_order,
    logged,
    missing,
    query,
    without_unchosen_moves,
)
from tests.support.rules import turn
from tests.support.schema import tables

RELEASED_RULESETS = ("tempo", "formation", "mercy")
CHANGED_BY_THE_ADMIN = {
    "rewards": {"daily_coins": 250},
    "formation": {"heal_percent": 20},
    "battle": {"banned_species": ["zabumbo"]},
}


def resumes(battle):
    return RULESETS[battle["ruleset"]].version == 1


async def rules_of(world):
    return (await world.game.server(world.guild.id)).rules.model_dump(mode="json")


async def check_invariants(game):
    """All but `rewards_are_paid_once`, which knows nothing of the admin's grants."""
    await invariants.creatures_keep_owner_and_rolls(game, invariants.Model())
    await invariants.lineups_hold_own_creatures(game)
    await invariants.balances_equal_the_ledger(game)
    await invariants.headcounts_match_the_scores(game)
    await invariants.finished_battles_have_results(game)
    await invariants.locks_belong_to_live_battles(game)


async def test_every_export_holds_all_that_the_release_printed(old_settings):
    clock = ManualClock()
    clock.ms = FACTS["now"]
    game = startup.build_game(old_settings, clock)
    try:
        await startup.prepare(game)
        exports = {name: await export(game, Who(FACTS["guild"], user, name)) for name, user in FACTS["members"].items()}
    finally:
        await game.database.close()
    assert missing(in_order(without_unchosen_moves(RELEASE_94C3FCB, FACTS["exports"])), in_order(exports)) == []


async def test_the_releases_battles_can_be_pruned(old_settings, surprises):
    game = startup.build_game(old_settings.model_copy(update={"replay_days": 1}), clock := ManualClock())
    clock.ms = FACTS["now"] + 2 * 86_400_000
    try:
        await startup.prepare(game)
        assert await pruning.sweep(game, lambda _: True) > 0
        fought = [
            each
            for user in FACTS["members"].values()
            for each in await replays.recent(game, Who(FACTS["guild"], user), 9)
        ]
        assert fought
        for each in fought:
            with pytest.raises(replays.Pruned):
                await replays.open_replay(game, FACTS["guild"], each.id)
    finally:
        await game.database.close()


async def test_the_admins_rules_and_their_history_are_kept(world, release):
    admin = release.members["Admin"]
    assert missing(CHANGED_BY_THE_ADMIN | {"ruleset": "tempo"}, await rules_of(world)) == []
    history = await admin.press(await admin.slash("rules"), "revisions:")
    text = history.text
    while await turn(admin, history, "revisions:"):
        text += history.text
    assert set(re.findall(r"Revision (\d+)", text)) == {str(number) for number in range(1, 12)}
    for key, value in [("Daily coins", 250), ("own element", 1.7), ("heal restores", 20)]:
        assert re.search(rf"{key}\b.*→ \W*{value}\b", text), key
    assert "Species banned: **Zabumbo**" in text

    world.skip(86_400)
    before = await stored(world, release.members["tempo two"])
    await release.members["tempo two"].slash("daily")
    assert (await stored(world, release.members["tempo two"]))["coins"] == before["coins"] + 250


async def test_an_undo_made_in_the_release_can_be_redone(world, release):
    async with world.game.database.read() as tx:
        undos = [row for row in await read_revisions(tx, world.guild.id, limit=99) if row.action == "undo"]
    assert undos
    assert [row.redo_to for row in undos] == [row.number - 1 for row in undos]


async def test_undo_walks_back_through_the_releases_revisions(world, release):
    admin, seen = release.members["Admin"], []
    for _ in range(9):
        await admin.slash("ruleset undo")
        rules = await rules_of(world)
        seen.append((rules["ruleset"], len(missing(CHANGED_BY_THE_ADMIN, rules))))
    switches = ["mercy", "formation", "tempo", "mercy", "formation", "tempo"]
    assert seen == [*((name, 0) for name in switches), ("tempo", 1), ("tempo", 2), ("tempo", 3)]


@pytest.mark.parametrize("ruleset", RELEASED_RULESETS)
async def test_a_replay_shows_the_numbers_of_its_own_day(world, release, ruleset):
    admin = release.members["Admin"]
    for battle in (each for each in FACTS["finished"] if each["ruleset"] == ruleset):
        page = await admin.slash("replay", battle=str(battle["id"]))
        events = (await replays.open_replay(world.game, FACTS["guild"], battle["id"])).events
        assert (
            min(3, sum(bool(each.terms) and each.amount > 0 for each in events))
            <= len(page.controls("replay_moment:"))
            <= 5
        )
        await admin.press_stale(page, f"replay_all:{battle['id']}:1")
        if ruleset != "formation":  # whose pages now begin after the teams have entered
            assert not figures(logged(battle["screens"]["first_page"])) - figures(page.text), page.text
        for hit, screen in battle["screens"]["hits"].items():
            await admin.press_stale(page, f"replay_hit:{battle['id']}:0", hit)
            assert not figures(screen) - figures(page.text), f"{screen}\n\nis now\n\n{page.text}"


async def test_live_battles_end_as_they_would_have_or_are_called_off(world, release):
    await check_invariants(world.game)
    for battle in filter(resumes, FACTS["live"]):
        resumed = world.game.live[battle["id"]].battle
        assert resumed.now == battle["clock"]
        assert [[list(each[:3]) for each in resumed.vitals(side)] for side in (0, 1)] == battle["vitals"]
        assert list(Battle.replay(resumed.setup, resumed.commands, resumed.now).finish()) == battle["left_alone"]

    await world.wait(7)
    for _ in range(64):
        if world.game.live:
            world.skip(8)
            await world.wait(2)
    battles, seats = await invariants.rows(world.game, tables.battles, tables.seats)
    reports = {each.id: each.report for each in battles}
    for battle in FACTS["live"]:
        assert release.messages[battle["id"]].text != "Posted by the release", battle
        assert reports[battle["id"]], battle
        assert any(each.result for each in seats if each.battle_id == battle["id"]) == resumes(battle), battle
        if resumes(battle) and battle["kind"] != "practice":  # there the computer goes on pressing
            assert reports[battle["id"]]["outcome"] == battle["left_alone"], battle
    await check_invariants(world.game)


async def test_a_button_of_the_release_steers_its_battle(world, release):
    for battle in (each for each in FACTS["live"] if each["kind"] == "duel"):
        member = release.members[battle["player"]]
        await member.press_stale(release.messages[battle["id"]], f"forfeit:{battle['id']}")
        if resumes(battle):
            assert not any(each["result"] for each in (await stored(world, member))["duels"])
            await member.press(member.inbox[-1], "confirm:forfeit:")
        await world.wait(2)
        results = [each["result"] for each in (await stored(world, member))["duels"]]
        assert results == ["loss"] if resumes(battle) else not any(results)


async def test_the_shared_buttons_of_a_release_duel_say_that_it_is_called_off(world, release):
    duels = [each for each in FACTS["live"] if each["kind"] == "duel" and not resumes(each)]
    assert duels
    for battle in duels:
        member, old = release.members[battle["player"]], release.messages[battle["id"]]
        await member.press_stale(old, f"move:{battle['id']}:0:s0")
        await world.wait(2)
        assert "called off" in member.inbox[-1].text + old.text


@pytest.mark.parametrize("ruleset", RELEASED_RULESETS)
async def test_runs_go_on_and_saves_load(world, release, ruleset):
    member = release.members[f"{ruleset} one"]
    before = await stored(world, member)
    saved = next(each["run"] for each in before["saves"] if each["slot"] == 1)
    for command in ("tower climb", "delve"):
        await finish(world, await member.press(await member.slash(command), "enter:"))
    played = await stored(world, member)
    fought = played["other_battles"][len(before["other_battles"]) :]
    assert [(each["kind"], each["ruleset"]) for each in fought] == [("tower", ruleset), ("delve", ruleset)]
    assert all(each["result"] for each in fought)

    await member.press(await member.slash("save load", slot=1), "confirm:")
    await member.slash("save create", slot=2)
    after = await stored(world, member)
    assert missing(saved, next(each["run"] for each in after["saves"] if each["slot"] == 2)) == []
    assert [each["id"] for each in after["creatures"]] == [each["id"] for each in before["creatures"]]
    assert after["coins"] == played["coins"]
    await check_invariants(world.game)


async def test_a_reward_that_the_release_paid_is_not_paid_again(world, release):
    member = release.members["tempo one"]
    await member.slash("daily")
    await member.press(await member.slash("tower leave"), "confirm:")
    await finish(world, await member.press(await member.slash("tower climb"), "enter:"))
    after = await stored(world, member)
    assert (after["other_battles"][-1]["kind"], after["other_battles"][-1]["result"]) == ("tower", "win")
    assert missing(FACTS["exports"]["tempo one"]["ledger"], after["ledger"]) == []


async def test_the_open_trade_is_made(world, release):
    ((trade, version),) = query("SELECT id, version FROM trades WHERE done_at IS NULL")
    await release.let_new_accounts_give()
    for name in ("tempo one", "mercy one"):
        await release.press_old(name, f"confirm:trade:{trade}:{version}")
    for name, gain in (("tempo one", -5), ("mercy one", 5)):
        assert (await stored(world, release.members[name]))["coins"] == FACTS["exports"][name]["coins"] + gain
    await check_invariants(world.game)


async def test_the_open_challenge_is_fought_under_a_new_number(world, release):
    ((challenge,),) = query("SELECT id FROM challenges")
    await release.press_old("mercy one", f"accept:{challenge}:en")
    world.skip(300)
    await world.wait(4)
    duels = [(await stored(world, release.members[name]))["duels"][-1] for name in ("tempo one", "mercy one")]
    assert {each["id"] for each in duels} == {max(each["id"] for each in FACTS["live"]) + 1}
    assert sorted(each["result"] for each in duels) in (["loss", "win"], ["draw", "draw"])
    await check_invariants(world.game)


async def test_the_open_spawn_goes_to_the_member_who_claimed_it(world, release):
    ((species,),) = query("SELECT json_extract(wild, '$.species') FROM spawns")
    world.skip(60)
    await world.wait(6)
    creatures = (await stored(world, release.members["tempo one"]))["creatures"]
    assert [each["species"] for each in creatures[len(FACTS["exports"]["tempo one"]["creatures"]) :]] == [species]
    assert "tempo one" in release.spawn.text
    await check_invariants(world.game)


async def test_the_releases_wins_are_on_the_boards_of_wins(world, release):
    won = query("SELECT user_id, board, season, wins FROM scores JOIN players ON id = player_id WHERE wins > 0")
    assert won
    for user_id, board, season, wins in won:
        who, key = Who(world.guild.id, user_id), board.removeprefix("duel:")
        assert (await leaderboards.read_kind(world.game, who, "wins", key, season=season)).own.score == wins
