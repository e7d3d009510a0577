"""What an admin and a member see of corrections."""

from tests.support.invariants.activity import activity_matches_a_recount
from tests.support.playing import duel, give_up, newest


async def test_a_run_of_corrections_pings_once_gives_its_reason_and_is_no_spending(world, ana):
    root = await world.member("Root", admin=True)
    shown = await root.slash("arena grant", member=ana, coins=500)

    async def take(reason=None):
        await root.fill(shown, "member_take:", {"number": "10"})
        assert "public ping in the channel" in shown.text
        await (root.fill(shown, "with_reason:", {"reason": reason}) if reason else root.press(shown, "confirm:"))
        await world.wait(2)
        return [each for each in ana.inbox if not each.private and "has corrected" in each.text]

    await take()
    await take("*Duped* coins")
    (call,) = await take()
    assert "Duped" not in call.text
    told = (await ana.press(newest(ana, "corrections"), "corrections")).text
    assert told.count("Lost 🪙 10") == 3 and told.count("**Reason**: \\*Duped\\* coins") == 1
    assert len(await take()) == 2

    world.skip(5 * 7 * 86_400)
    activity = (await root.slash("arena activity")).text
    assert "**Coins taken by admins** 40" in activity and "**Coins spent** Taken" not in activity
    assert "Newcomers since" in activity and "The last 4 of these 6 weeks" in activity
    assert not (await activity_matches_a_recount(world.game, world.guild.id)).weeks[0].spent


async def test_the_record_leads_to_voiding_one_rival_and_describes_species(world, ana, bo):
    root = await world.member("Root", admin=True)
    await give_up(bo, await duel(bo, ana))
    await world.wait(2)
    shown = await root.slash("arena member", member=ana)
    assert "void" in shown.control("member_rating:")["label"]
    await root.press(await root.press(shown, "member_rating:"), f"member_void:{ana.id}:rival", str(bo.id))
    assert "between **Ana** and **Bo**" in shown.text
    assert "1 rated duel is void" in (await root.press(shown, "confirm:void")).text
    menus = (await root.press(shown, "member_species:")).controls("member_pick_species:")
    described = {each["value"]: each["description"] for menu in menus for each in menu["options"]}
    assert "legendary" in described["boitata"].lower() and "Fire" in described["boitata"]


async def test_taking_more_coins_than_they_have_is_one_plain_step(world, ana):
    root = await world.member("Root", admin=True)
    await root.slash("arena grant", member=ana, coins=500)
    asked = await root.fill(await root.slash("arena member", member=ana), "member_take:", {"number": "99999"})
    assert asked.control("confirm:")["label"] == "Confirm"
    assert "has only" in asked.text and "Stays as it is" not in asked.text
