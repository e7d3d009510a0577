"""What release cbf52cd stored reads as that release itself reported it."""

from engine.game.admin import revisions
from engine.game.core.context import Who
from engine.game.core.duel_formats import find_format
from engine.game.goals import quests
from engine.game.rankings import leaderboards
from tests.support.playing import export
from tests.support.release import RELEASE_CBF52CD, figures, in_order, logged, missing, without_unchosen_moves

FACTS = RELEASE_CBF52CD.facts
CHANGED_BY_THE_ADMIN = {
    "rewards": {"daily_coins": 250, "capture_coins": 12},
    "raid": {"boss_health": 0.1, "boss_power": 0.1},
}
OF_THE_OLD_RATINGS = "/provisional was True and is False"  # ended seasons keep their places
CHANGED_IN_A_FORMAT = {
    "Little Cup": {"battle": {"level_cap": 10}},
    "Quick Draft": {"entry": {"creatures": "draft", "draft_seconds": 60}},
}


def who(name):
    return Who(FACTS["guild"], FACTS["members"][name], name)


async def test_every_export_holds_all_that_the_release_printed(cbf52cd_game):
    exports = {name: await export(cbf52cd_game, who(name)) for name in FACTS["members"]}
    for each in exports.values():  # the release kept no history of ladder points
        each["rating_history"] = [change for change in each["rating_history"] if change["board"].startswith("duel:")]
        each["formats"] = [found for found in each["formats"] if found["key"] != "open"]  # built in since
    faults = missing(in_order(without_unchosen_moves(RELEASE_CBF52CD, FACTS["exports"])), in_order(exports))
    assert [each for each in faults if not each.endswith(OF_THE_OLD_RATINGS)] == []


async def test_each_format_keeps_its_key_its_rules_and_its_bans(cbf52cd_game):
    bans = {}
    async with cbf52cd_game.player_scope(who("Admin")) as scope:
        assert set(scope.rules.battle.banned_species) == {"boitata", "zabumbo"}
        for name, was in FACTS["formats"].items():
            found = await find_format(scope, name)
            rules, bans[name] = found.rules.model_dump(mode="json"), set(found.rules.battle.banned_species)
            assert (found.key, rules["ruleset"]) == (was["key"], was["rules"]["ruleset"])
            assert missing(CHANGED_BY_THE_ADMIN | CHANGED_IN_A_FORMAT.get(name, {}), rules) == [], name
            assert bans[name] == set(was["rules"]["battle"]["banned_species"]), name
    assert bans["Little Cup"] - bans["tempo"] == {"dramarue"}
    assert bans["tempo"] - bans["Anything Goes"] == {"zabumbo"}


async def test_a_later_ban_reaches_every_format_and_a_lifted_one_stays_lifted(cbf52cd_game):
    await revisions.set_values(cbf52cd_game, who("Admin"), {"banned_species": "boitata, zabumbo, guarito"})
    async with cbf52cd_game.player_scope(who("Admin")) as scope:
        bans = {name: (await find_format(scope, name)).rules.battle.banned_species for name in FACTS["formats"]}
    assert all("guarito" in each for each in bans.values())
    assert [name for name, each in bans.items() if "zabumbo" not in each] == ["Anything Goes"]


async def test_the_boards_of_both_seasons_keep_their_order_and_scores(cbf52cd_game):
    for was in FACTS["boards"]:
        board = await leaderboards.read_kind(
            cbf52cd_game, who("Admin"), was["kind"], was["format"], season=was["season"]
        )
        rows = [[each.user_id, each.score] for each in board.page.items]
        needs_more_duels = (was["kind"], was["season"]) == ("duel", 2)  # the exports hold those ratings
        assert rows == [each for each in was["rows"] if each in rows or not needs_more_duels], was


async def test_quests_keep_their_progress(cbf52cd_game):
    for name, were in FACTS["quests"].items():
        assert missing(were, [each._asdict() for each in (await quests.read(cbf52cd_game, who(name))).quests]) == []


async def test_a_replay_shows_the_numbers_of_its_own_day(cbf52cd):
    admin = cbf52cd.members["Admin"]
    for battle in {(each["kind"], each["ruleset"]): each for each in FACTS["finished"]}.values():
        page = await admin.slash("replay", battle=str(battle["id"]))
        await admin.press_stale(page, f"replay_all:{battle['id']}:1")
        assert not figures(logged(battle["screens"]["first_page"])) - figures(page.text), page.text
        for hit, screen in battle["screens"]["hits"].items():
            await admin.press_stale(page, f"replay_hit:{battle['id']}:0", hit)
            assert not figures(screen) - figures(page.text), f"{screen}\n\nis now\n\n{page.text}"
