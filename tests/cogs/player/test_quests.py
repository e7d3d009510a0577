import pytest

from cogs.ui.screens.player.quests import WAYS
from engine.game.goals.quest_kinds import KINDS
from tests.support.playing import at_once, finish, give_up, join, newest, panel_of, stock, stored
from tests.support.quests import deal
from tests.support.tour.home import pick_member

WEEK = 7 * 86_400


async def dealt(world, member):
    """The kinds of the newest week."""
    await member.slash("quests")
    rows = (await stored(world, member))["quests"]
    return [each["kind"] for each in rows if each["week"] == rows[-1]["week"]]


async def visit_a_habitat(member):
    await give_up(member, await member.slash("capture", habitat="lakes"))


def test_every_kind_has_a_way():
    assert {name.partition(":")[0] for name in KINDS} == set(WAYS)


async def test_a_quest_is_paid_once_for_two_presses_and_a_restart(world, ana):
    await deal(world.game, world.who(ana), "habitat", "tower", "delve")
    assert not (await ana.slash("quests")).controls("quests:collect")
    await visit_a_habitat(ana)
    home, before = await ana.slash("start"), (await stored(world, ana))["coins"]
    assert "**150** coins to collect" in home.text
    shown = await ana.press(home, "quests")
    await at_once(world, (ana, shown, "quests:collect"), (ana, shown, "quests:collect"))
    await world.restart()
    await visit_a_habitat(ana)
    await ana.press_stale(shown, "quests:collect")
    assert "No finished quest" in ana.inbox[-1].text
    assert (await stored(world, ana))["coins"] == before + 150
    assert "Quests: **1/3**" in (await ana.slash("start")).text


async def test_a_finished_quest_outlasts_its_week_and_an_unfinished_one_does_not(world, ana):
    await deal(world.game, world.who(ana), "habitat", "tower", "delve")
    await visit_a_habitat(ana)
    world.skip(WEEK)
    await stock(world, ana, "botiri", level=50)
    await ana.slash("team add", creature="#2")
    assert (await finish(world, await ana.press(await ana.slash("tower climb"), "enter:"))).controls("enter:")
    shown = await ana.slash("quests")
    assert "1 finished quest from another week" in shown.text
    assert "Collected **150**" in (await ana.press(shown, "quests:collect")).text


async def test_a_member_alone_is_asked_only_for_what_one_can_do(world):
    ana, asked = await join(world, "Ana", admin=True), set()
    await ana.slash("ruleset set", key="goals.weekly_quests", value="5")
    for _ in range(3):
        kinds = await dealt(world, ana)
        assert len(set(kinds)) == 5
        asked |= set(kinds)
        world.skip(WEEK)
    assert {"tower", "delve", "habitat"} <= asked
    assert not asked & {"queue", "ladder", "trade", "tournament", "market", "raid", "tidy"}


async def test_another_rulesets_quest_is_dealt_only_once_it_has_been_tried(world):
    ana = await join(world, "Ana", admin=True)
    await ana.slash("ruleset set", key="goals.weekly_quests", value="5")

    async def sparring_of_three_weeks():
        asked = set()
        for _ in range(3):
            world.skip(WEEK)
            asked |= {kind for kind in await dealt(world, ana) if kind.startswith("ruleset:")}
        return asked

    assert await sparring_of_three_weeks() == {"ruleset:tempo"}
    await give_up(ana, await ana.slash("duel practice", format="mercy"))
    assert await sparring_of_three_weeks() - {"ruleset:tempo"} == {"ruleset:mercy"}


async def test_fewer_quests_are_dealt_when_too_few_kinds_are_possible(world, monkeypatch):
    ana = await join(world, "Ana", admin=True)
    await ana.slash("ruleset set", key="goals.weekly_quests", value="5")
    for kind in ("delve", "catch", "daily"):
        monkeypatch.delitem(KINDS, kind)
    assert len(set(await dealt(world, ana))) == 4


async def test_every_week_has_one_quest_that_everyday_play_finishes(world, ana, bo):
    for _ in range(5):
        assert len({"catch", "daily"} & set(await dealt(world, ana))) == 1
        world.skip(WEEK)


async def test_the_daily_quest_counts_days_and_gives_way_once_too_few_are_left(world, ana, bo):
    world.skip(WEEK - (world.clock.now() / 1000 + 3 * 86_400) % WEEK + 60)
    for member in (ana, bo):
        await deal(world.game, world.who(member), "daily", "tower", "delve", goal=3)
    for _ in range(3):
        await ana.press(await ana.slash("quests"), "daily")
        world.skip(2 * 86_400)
    assert (await ana.slash("quests")).controls("quests:collect")
    assert await dealt(world, bo) == ["catch", "tower", "delve"]


async def test_what_was_never_tried_is_dealt_first(world, ana):
    await visit_a_habitat(ana)
    world.skip(WEEK)
    assert "habitat" not in await dealt(world, ana)


@pytest.mark.parametrize(
    ("kind", "switch"), [("trade", "social.trading"), ("market", "social.trading"), ("market", "market.open")]
)
async def test_a_quest_that_is_switched_off_is_replaced(world, bo, kind, switch):
    ana = await join(world, "Ana", admin=True)
    await deal(world.game, world.who(ana), kind, "tower", "delve")
    assert await dealt(world, ana) == [kind, "tower", "delve"]
    await ana.slash("ruleset set", key=switch, value="false")
    first, *rest = await dealt(world, ana)
    assert first not in (kind, "market", *rest) and rest == ["tower", "delve"]


async def test_a_server_without_quests_says_so(world):
    ana = await join(world, "Ana", admin=True)
    await ana.slash("ruleset set", key="goals.weekly_quests", value="0")
    assert "no new quests" in (await ana.slash("quests")).text and "🧭" not in (await ana.slash("start")).text


async def win_a_floor(world, ana, bo, shown):
    await finish(world, await ana.press(shown, "enter:"))


async def attack(world, ana, bo, shown):
    await finish(world, await ana.press(shown, "ladder:attack"))


async def wait_there(world, ana, bo, shown):
    assert shown.controls("queue:leave")


async def trade(world, ana, bo, shown):
    offer = await pick_member(ana, shown, bo, "trade_with")
    await ana.press(offer, "offer:", "2")
    for each in (ana, bo):
        await each.press(offer, "confirm:trade")


async def look_in_a_habitat(world, ana, bo, shown):
    await give_up(ana, await ana.press(await ana.press(shown, "habitat"), "capture"))


async def tidy(world, ana, bo, shown):
    await ana.press(shown, "confirm:tidy")


async def list_one(world, ana, bo, shown):
    await ana.press(await ana.press(shown, "market:choose"), "market:chosen", "2")
    await ana.press(await ana.fill(shown, "market:sell:", {"price": "10"}), "confirm:sell")


async def raid(world, ana, bo, shown):
    await ana.press(shown, "raid:start")
    await bo.press(lobby := newest(bo, "join:raid"), "join:raid")
    await ana.press(lobby, "begin:raid")
    await finish(world, panel_of(ana))


async def join_the_cup(world, ana, bo, shown):
    await ana.press(shown if shown.controls("join:") else await ana.press(shown, "tournament_pick"), "join:")


@pytest.mark.parametrize(
    ("kind", "play"),
    [
        ("tower", win_a_floor),
        ("ladder", attack),
        ("queue", wait_there),
        ("trade", trade),
        ("habitat", look_in_a_habitat),
        ("tidy", tidy),
        ("market", list_one),
        ("raid", raid),
        ("tournament", join_the_cup),
    ],
)
async def test_a_quests_button_leads_to_where_it_is_finished(world, ana, kind, play):
    bo = await join(world, "Bo", admin=True)
    await bo.slash("ruleset set", key="goals.weekly_quests", value="1")
    await bo.slash("tournament create", name="Cup")
    await stock(world, ana, "botiri", level=50, count=8)
    await ana.slash("team add", creature="#3")
    await deal(world.game, world.who(ana), kind)
    shown = await ana.slash("quests")
    assert "0/1" in shown.text
    await play(world, ana, bo, await ana.press(shown, WAYS[kind][0]))
    assert "Collected **150**" in (await ana.press(await ana.slash("quests"), "quests:collect")).text


async def test_only_a_win_under_its_ruleset_finishes_a_duel_quest(world):
    ana = await join(world, "Ana", admin=True)
    await give_up(ana, await ana.slash("duel practice", format="formation"))
    await deal(world.game, world.who(ana), "ruleset:tempo", "ruleset:formation", "rental")
    await give_up(ana, await ana.press(await ana.slash("quests"), "practice:tempo"))
    assert not (await ana.slash("quests")).controls("quests:collect")
    await ana.slash("duel challenge", opponent=(bo := await join(world, "Bo")), format="tempo")
    await bo.press(bo.inbox[-1], "accept:")
    await give_up(bo, panel_of(bo))
    shown = await ana.slash("quests")
    assert [each["custom_id"] for each in shown.controls("practice")] == ["practice:formation", "practice:rental"]


async def test_collected_quests_count_towards_an_achievement(world, ana):
    for _ in range(3):
        await deal(world.game, world.who(ana), "habitat")
        await visit_a_habitat(ana)
        shown = await ana.press(await ana.slash("quests"), "quests:collect")
        world.skip(WEEK)
    text = (await ana.press(shown, "achievements")).text
    assert "🏅 Collect 3 quests" in text and "`3/12` Collect 12 quests" in text and "36 quests" not in text
    assert {"name": "quests_3"} in (await stored(world, ana))["achievements"]


async def test_a_server_that_stops_dealing_replaces_no_quest(world):
    ana = await join(world, "Ana", admin=True)
    await deal(world.game, world.who(ana), "trade")
    await ana.slash("ruleset set", key="goals.weekly_quests", value="0")
    assert await dealt(world, ana) == ["trade"]


async def test_the_highest_creature_earns_the_level_achievements(world, ana):
    await stock(world, ana, "botiri", level=60)
    text = (await ana.press(await ana.slash("quests"), "achievements")).text
    assert "🏅 Own a creature of level 50" in text and "`60/75` Own a creature of level 75" in text
