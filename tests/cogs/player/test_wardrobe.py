import pytest

from cogs.ui.pictures import frames
from engine.game.players.wardrobe import FOR_SALE, FRAME
from tests.support.playing import at_once, join, stored


@pytest.fixture
async def ana(world):
    ana = await join(world, "Ana", admin=True)
    await ana.slash("arena grant", member=ana, coins=700 - (await stored(world, ana))["coins"])
    return ana


async def look_at(member, kind, name):
    return await member.press(await member.press(await member.slash("shop"), "wardrobe"), f"cosmetic:{kind}", name)


def test_every_frame_on_sale_can_be_drawn():
    assert FOR_SALE[FRAME].keys() == frames._FRAMES.keys()


async def test_a_title_is_charged_once_and_shows_until_it_is_taken_off(world, ana, bo):
    shown = await look_at(ana, "title", "rambler")
    await at_once(world, (ana, shown, "confirm:"), (ana, shown, "confirm:"))
    account = await stored(world, ana)
    assert (account["coins"], account["cosmetics"]) == (400, [{"kind": "title", "name": "rambler", "worn": True}])
    assert "Rambler" in (await bo.slash("profile", member=ana)).text
    assert "*Rambler* · Ana" in (await bo.slash("duel challenge", opponent=ana)).text
    await ana.press(shown, "take_off:")
    assert "Rambler" not in (await ana.slash("profile")).text
    await ana.press(shown, "wear:")
    assert "Rambler" in (await ana.slash("profile")).text and (await stored(world, ana))["coins"] == 400


async def test_two_purchases_cannot_spend_the_same_coins(world, ana):
    title, frame = await look_at(ana, "title", "rambler"), await look_at(ana, "frame", "timber")
    await at_once(world, (ana, title, "confirm:"), (ana, frame, "confirm:"))
    account = await stored(world, ana)
    assert (account["coins"], [each["name"] for each in account["cosmetics"]]) in (
        (400, ["rambler"]),
        (200, ["timber"]),
    )


async def test_nothing_is_sold_at_a_price_that_was_not_shown(world, ana):
    shown = await look_at(ana, "title", "rambler")
    await ana.slash("ruleset set", key="goals.title_coins", value="650")
    assert "now 650 coins" in (await ana.press(shown, "confirm:")).text
    assert (await stored(world, ana))["coins"] == 700


async def test_what_is_too_dear_or_unearned_cannot_be_had(world, ana):
    shown = await look_at(ana, "frame", "ivy")
    assert "300 more" in shown.text and not shown.controls("confirm:")
    assert "(0/36)" in (await look_at(ana, "title", "errant")).text
    for forged in ("wear:title:errant", "wear:frame:ivy", "confirm:cosmetic:title:errant:0"):
        await ana.press_stale(shown, forged)
    assert (await stored(world, ana))["cosmetics"] == []


async def test_an_earned_title_is_worn_for_free(world, ana):
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await scope.change(captures=1000)
    await ana.press(await look_at(ana, "title", "hoarder"), "wear:")
    assert "Keeper of Multitudes" in (await ana.slash("profile")).text and (await stored(world, ana))["coins"] == 700


async def test_a_frame_goes_round_own_and_shared_cards(world, ana):
    def picture(shown):
        return shown.message.attachments[0].filename

    bare = picture(await ana.slash("creature info", creature="#1"))
    tried_on = picture(shown := await look_at(ana, "frame", "timber"))
    await ana.press(shown, "confirm:")
    card = await ana.slash("creature info", creature="#1")
    assert picture(card) == picture(await ana.press(card, "share:")) == tried_on != bare
