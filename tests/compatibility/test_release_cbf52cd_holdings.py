"""What members of release cbf52cd owned, offered and had begun alone is theirs to go on with."""

import json

from tests.support.release import RELEASE_CBF52CD, missing

FACTS = RELEASE_CBF52CD.facts


def ids(creatures):
    return {each["id"] for each in creatures}


async def test_the_trade_the_listings_and_the_tidy_list_are_carried_out(world, cbf52cd):
    buyer, before = cbf52cd.members["Buyer"], FACTS["exports"]
    await cbf52cd.let_new_accounts_give()
    await cbf52cd.press_on("Seller", "trade", "confirm:")  # the buyer confirmed before the upgrade
    assert (await cbf52cd.gained("Seller"), await cbf52cd.gained("Buyer")) == (5, -5)
    offered = [each for each in before["Buyer"]["creatures"] if each["number"] == 3]
    assert ids(await cbf52cd.added("Seller", "creatures")) == ids(offered)

    dear, cheap = before["Seller"]["market"]["listings"]
    deal = await buyer.press(await buyer.slash("market browse", sort="cheapest"), "buy:market:")
    await buyer.press(deal, "confirm:market:")
    assert ids(await cbf52cd.added("Buyer", "creatures")) == {cheap["creature_id"]}
    assert await cbf52cd.gained("Buyer") == -5 - cheap["price"]
    assert await cbf52cd.gained("Seller") == 5 + cheap["price"] - cheap["fee"]

    held = (await cbf52cd.stored("Seller"))["creatures"]
    listed = ids(each for each in held if each["number"] in before["Seller"]["tidy_list"])
    cbf52cd.model.released |= listed
    await cbf52cd.press_on("Seller", "tidy", "confirm:")
    assert len(listed) == 4
    assert ids((await cbf52cd.stored("Seller"))["creatures"]) == ids(held) - listed

    world.skip((dear["expires_at"] - world.clock.now()) / 1000)
    await world.wait(10)
    after = await cbf52cd.stored("Seller")
    assert not after["market"]["listings"]
    assert dear["creature_id"] in ids(after["creatures"])


async def test_the_spawn_goes_to_one_of_its_claimants_and_another_follows(world, cbf52cd):
    wild = json.loads(RELEASE_CBF52CD.query("SELECT wild FROM spawns")[0][0])
    await cbf52cd.press_on("Newcomer", "spawn", "claim:")
    await cbf52cd.press_on("Banned", "spawn", "claim:")
    world.skip(180)
    await world.wait(10)
    won = {name: await cbf52cd.added(name, "creatures") for name in ("Helper", "Newcomer", "Banned")}
    ((winner, (creature,)),) = ((name, own) for name, own in won.items() if own)
    assert winner != "Banned"
    assert (creature["species"], creature["level"]) == (wild["species"], wild["level"])

    world.skip(3 * 60 * FACTS["rules"]["social"]["spawn_minutes"])
    await world.wait(10)
    assert any(each.controls("claim:") for each in cbf52cd.members["Helper"].inbox)


async def test_quests_the_streak_and_the_ban_carry_on(world, cbf52cd):
    ana, bo, banned = (cbf52cd.members[name] for name in ("Ana", "Bo", "Banned"))
    await banned.slash("daily")
    await ana.slash("daily")
    assert (await cbf52cd.gained("Banned"), await cbf52cd.gained("Ana")) == (0, 0)

    await bo.press(await bo.slash("quests"), "quests:collect")
    (finished,) = (each for each in FACTS["quests"]["Bo"] if each["progress"] == each["goal"])
    assert await cbf52cd.gained("Bo") == finished["coins"]

    (begun,) = (each for each in FACTS["quests"]["Ana"] if each["kind"] == "ladder")
    for _ in range(begun["goal"] - begun["progress"]):
        await ana.press(await ana.slash("duel ladder"), "ladder:attack:")
        await cbf52cd.run_down()
    await ana.press(await ana.slash("quests"), "quests:collect")
    assert await cbf52cd.gained("Ana") == begun["coins"], "the quest that the release paid is not paid again"

    world.skip(86_400)
    await ana.slash("daily")
    assert (await cbf52cd.stored("Ana"))["daily_streak"] == FACTS["exports"]["Ana"]["daily_streak"] + 1


async def test_climbs_go_on_and_saves_load(cbf52cd):
    climbs = {"Ana": "tempo", "Bo": "formation", "Cy": "mercy"}
    for member in map(cbf52cd.members.get, climbs):
        await member.press(await member.slash("tower climb"), "enter:")
    await cbf52cd.run_down()
    for name, ruleset in climbs.items():
        member = cbf52cd.members[name]
        (fought,) = await cbf52cd.added(name, "other_battles")
        assert (fought["kind"], fought["ruleset"]) == ("tower", ruleset)
        assert fought["result"]

        await member.press(await member.slash("save load", slot=1), "confirm:")
        await member.slash("save create", slot=2)
        saved = next(each["run"] for each in FACTS["exports"][name]["saves"] if each["slot"] == 1)
        assert (
            missing(saved, next(each["run"] for each in (await cbf52cd.stored(name))["saves"] if each["slot"] == 2))
            == []
        )
