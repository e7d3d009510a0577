"""The battles, the draft, the series and the raid that release cbf52cd left open are played to their end."""

from engine.combat import records
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from tests.support import invariants
from tests.support.playing import accepted, give_up, newest, panel_of
from tests.support.release import PLACEHOLDER, RELEASE_CBF52CD
from tests.support.schema import tables

FACTS = RELEASE_CBF52CD.facts


def resumes(battle):
    return RULESETS[battle["ruleset"]].version == FACTS["versions"][battle["ruleset"]]


async def new_results(release, *names, key="duels"):
    return [[each["result"] for each in await release.added(name, key) if each["result"]] for name in names]


async def test_left_alone_everything_ends_and_battles_as_they_would_have(world, cbf52cd):
    for battle in filter(resumes, FACTS["live"]):
        resumed = world.game.live[battle["id"]].battle
        assert 0 <= resumed.now - battle["clock"] <= world.clock.now() - FACTS["now"]
        resumed = Battle.replay(resumed.setup, resumed.commands, battle["clock"])
        assert [[list(each[:3]) for each in resumed.vitals(side)] for side in (0, 1)] == battle["vitals"]

    await world.wait(7)
    for _ in range(6):
        world.skip(310)
        await world.wait(3)
    await invariants.everyone_is_free(world.game)
    reports = {each.id: each.report for each in (await invariants.rows(world.game, tables.battles))[0]}
    for battle in FACTS["live"]:
        assert cbf52cd.messages[battle["id"]].text != PLACEHOLDER, battle
        if resumes(battle):
            assert reports[battle["id"]]["outcome"] == battle["left_alone"], battle
            continue
        for name in battle["players"]:  # it is called off, at no cost
            before, after = FACTS["exports"][name], await cbf52cd.stored(name)
            assert not any(each["result"] for each in after["duels"] + after["other_battles"])
            assert (after["coins"], after["rating_history"]) == (before["coins"], before["rating_history"])

    assert not (await cbf52cd.stored("Leader"))["matches"]
    assert not (await cbf52cd.stored("Queuer"))["queue"]
    assert not (await cbf52cd.stored("Raider"))["raid_lobbies"]
    for name in ("challenge", "trade", "spawn", "draft", "queue", "raid"):
        assert cbf52cd.named(name).text != PLACEHOLDER, name
        assert not any(map(cbf52cd.named(name).controls, ("accept:", "confirm:", "claim:", "queue:take:", "begin:")))
    await cbf52cd.press_on("Challenged", "challenge", "accept:")
    await cbf52cd.press_on("Seller", "trade", "confirm:")
    assert (await cbf52cd.added("Challenged", "duels"), await cbf52cd.gained("Seller")) == ([], 0)


async def test_the_releases_buttons_steer_its_battles(world, cbf52cd):
    for battle in (each for each in FACTS["live"] if each["kind"] == "duel"):
        await cbf52cd.press_old(battle["players"][0], f"forfeit:{battle['id']}")
        if resumes(battle):
            member = cbf52cd.members[battle["players"][0]]
            await member.press(newest(member, "confirm:forfeit:"), "confirm:forfeit:")
        await world.wait(2)
        results = [[each["result"] for each in (await cbf52cd.stored(name))["duels"]] for name in battle["players"]]
        assert results == [["loss"], ["win"]] if resumes(battle) else not any(map(any, results))


async def test_the_wild_creature_can_still_be_caught(world, cbf52cd):
    (battle,) = (each for each in FACTS["live"] if each["kind"] == "wild")
    before, shown = FACTS["exports"]["Catcher"], cbf52cd.named("wild")
    await cbf52cd.press_on("Catcher", "wild", "throw:")
    await cbf52cd.run_down()
    while shown.controls("throw:"):
        await cbf52cd.members["Catcher"].press(shown, "throw:")
    after, caught = await cbf52cd.stored("Catcher"), await cbf52cd.added("Catcher", "creatures")
    assert battle["id"] not in world.game.live or world.game.live[battle["id"]].over
    assert after["energy"] == before["energy"] + (not resumes(battle))
    assert len(caught) <= resumes(battle)
    assert await cbf52cd.gained("Catcher") == len(caught) * FACTS["rules"]["rewards"]["capture_coins"]


async def test_the_draft_keeps_its_pick_and_becomes_a_rated_duel(world, cbf52cd):
    rival = cbf52cd.members["Rival"]
    for slot in (0, 1):
        await cbf52cd.press_on("Drafter", "draft panel", f"pick:1:{slot}:")
    for slot in (2, 3, 4):
        await cbf52cd.press_on("Rival", "rival's draft panel", f"pick:1:{slot}:")
    await cbf52cd.press_on("Drafter", "draft panel", "ready:")
    await cbf52cd.press_on("Rival", "rival's draft panel", "ready:")
    await world.wait(6)
    if not resumes({"ruleset": "tempo"}):  # its hands were dealt for an older version, so it is called off
        assert not (await invariants.rows(world.game, tables.drafters))[0]
        assert [await cbf52cd.added(name, "duels") for name in ("Drafter", "Rival")] == [[], []]
        return
    hand = records.unpack_setup(RELEASE_CBF52CD.query("SELECT setup FROM drafts")[0][0]).sides[0].fighters
    (setup,) = (each.record.setup for each in world.game.live.values() if each.record.id > FACTS["live"][-1]["id"])
    assert [each.species for each in setup.sides[0].fighters] == [hand[slot].species for slot in (5, 0, 1)]
    await give_up(rival, panel_of(rival))
    await world.wait(3)
    assert await new_results(cbf52cd, "Drafter", "Rival") == [["win"], ["loss"]]
    board = f"duel:{FACTS['formats']['Quick Draft']['key']}"
    assert [each["wins"] for each in (await cbf52cd.stored("Drafter"))["scores"] if each["board"] == board] == [1]


async def test_the_series_goes_on_from_its_score(world, cbf52cd):
    ((was,), leader) = FACTS["exports"]["Leader"]["matches"], cbf52cd.members["Leader"]
    for name in ("Leader", "Trailer"):
        await cbf52cd.press_on(name, "series", "ready:")
    await world.wait(3)
    assert (await cbf52cd.stored("Leader"))["matches"][0]["games_lost"] == was["games_lost"] == 1
    await give_up(leader, panel_of(leader))
    await world.wait(3)
    assert await new_results(cbf52cd, "Leader", "Trailer") == [["loss"], ["win"]]
    assert not (await cbf52cd.stored("Leader"))["matches"]
    ratings = [(await cbf52cd.stored(name))["scores"] for name in ("Leader", "Trailer")]
    lost, won = (next(each["score"] for each in scores if each["board"] == "duel:tempo") for scores in ratings)
    assert lost < won


async def test_the_raid_begins_with_those_who_had_joined(cbf52cd):
    await cbf52cd.press_on("Ana", "raid", "join:")
    await cbf52cd.press_on("Raider", "raid", "begin:")
    await cbf52cd.run_down()
    assert await new_results(cbf52cd, "Raider", "Helper", "Ana", key="other_battles") == [["win"]] * 3
    assert await cbf52cd.gained("Raider") == await cbf52cd.gained("Helper") > 0
    assert await cbf52cd.gained("Ana") == 0, "the release has paid her for this week's boss"


async def test_the_challenge_is_closed_since_its_teams_would_not_fight_as_shown(cbf52cd):
    await cbf52cd.press_on("Challenged", "challenge", "accept:")
    assert any("the format has changed" in each.text for each in cbf52cd.members["Challenged"].inbox)


async def test_a_challenge_and_the_queue_lead_to_duels_in_their_formats(world, cbf52cd):
    await accepted(cbf52cd.members["Challenger"], cbf52cd.members["Challenged"], format="Anything Goes")
    await cbf52cd.press_on("Newcomer", "queue", "queue:take:")
    await world.wait(3)
    queuer = cbf52cd.members["Queuer"]
    if any(each.controls("ready:queue:") for each in queuer.inbox):
        await queuer.press(newest(queuer, "ready:queue:"), "ready:queue:")
        await world.wait(3)
    for winner, loser, name in (("Challenger", "Challenged", "Anything Goes"), ("Queuer", "Newcomer", "Little Cup")):
        await give_up(cbf52cd.members[loser], panel_of(cbf52cd.members[loser]))
        await world.wait(3)
        assert await new_results(cbf52cd, winner, loser) == [["win"], ["loss"]]
        rated = [each["board"] for each in (await cbf52cd.stored(winner))["scores"] if each["wins"]]
        assert f"duel:{FACTS['formats'][name]['key']}" in rated
