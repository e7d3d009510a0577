import pytest

from engine.game.core.context import DAY_MS
from engine.game.core.messages import Refusal
from engine.game.economy import shop, wallet
from engine.game.players import profile
from tests.support.menus import take_out
from tests.support.playing import at_once, stock


async def stocked(world, member, *orders):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        await wallet.move_coins(scope, 1000, "floor", "gift")
    screen = await member.slash("shop")
    for order in orders:
        await member.press(screen, "buy:", order)
    return screen


async def bag(world, member):
    return {each.item: each.held for each in (await shop.browse(world.game, world.who(member))).wares if each.held}


async def test_a_purchase_that_arrives_twice_buys_once(world, ana):
    screen = await stocked(world, ana)
    nonce = screen.control("buy:")["custom_id"].split(":")[1]
    await ana.press(screen, "buy:", "woven:5")
    assert "Bought Woven Ball ×5" in screen.text and "875" in screen.text
    await world.restart()
    assert (await shop.buy(world.game, world.who(ana), "woven", 5, nonce)).coins == 875
    await ana.press(screen, "buy:", "woven:1")
    assert await bag(world, ana) == {"woven": 6}


async def test_too_few_coins_buy_nothing(world, ana):
    assert "70 coins, and you have" in (await ana.press(await ana.slash("shop"), "buy:", "amber:1")).text
    assert await bag(world, ana) == {}


async def test_better_balls_show_their_odds_and_are_spent_once(world, ana):
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert caught.controls("lesson:") and "XP" in caught.text and "+10 coins" in caught.text
    await take_out(ana, 2)  # a team that is sure to win is offered no better ball
    wild = await ana.slash("capture")
    await stocked(world, ana, "amber:5", "woven:1")
    await world.wait(3)
    throws = wild.controls("throw:")
    plain, woven, amber = (int(each["label"].partition("%")[0].split()[-1]) for each in throws)
    assert plain < woven <= amber
    await at_once(world, *[(ana, wild, throws[2]["custom_id"])] * 2)
    assert await bag(world, ana) == {"woven": 1, "amber": 4}


async def test_a_snack_goes_to_the_chosen_member_and_is_not_wasted(world, ana):
    await stock(world, ana, "botiri", level=5)
    await stock(world, ana, "guarazar", level=100)
    screen = await stocked(world, ana, "growth_nut:1")
    assert "already Lv 100" in (await ana.press(screen, "consume:growth_nut", "#3")).text
    await ana.press(screen, "consume:growth_nut", "#2")
    lead, eater, _ = (await profile.read(world.game, world.who(ana))).team
    assert lead.xp == 0 and eater.level == 6 and "reaches Lv 6" in screen.text
    assert not screen.controls("consume:")


async def test_drinks_are_limited_by_the_day_across_a_restart(world, ana):
    world.skip((DAY_MS - world.game.clock.now() % DAY_MS) / 1000 + 1)
    screen = await stocked(world, ana, "zest_tonic:2", "zest_tonic:2", "zest_tonic:1")
    assert "energy is full" in (await ana.press(screen, "consume:")).text
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await scope.change(energy=0, energy_at=scope.now)
    await at_once(world, (ana, screen, "consume:"), (ana, screen, "consume:"))
    assert "3/10" in screen.text
    await ana.press(screen, "consume:")
    await world.restart()
    assert "2 tonics a day" in (await ana.press(screen, "consume:")).text
    assert await bag(world, ana) == {"zest_tonic": 3}


async def test_the_daily_reward_is_paid_once_a_day_and_grows_with_a_streak(world, ana):
    world.skip((DAY_MS - world.game.clock.now() % DAY_MS) / 1000 + 1)
    assert "+100" in (await ana.slash("daily")).text
    await world.restart()
    assert "had today's reward. The next is due <t:" in (await ana.slash("daily")).text
    for days, coins in [(1, 110), (2, 120), (2, 130), (1, 140), (1, 150), (1, 150), (3, 100)]:
        world.skip(days * DAY_MS / 1000)
        assert f"**+{coins}**" in (await ana.slash("daily")).text


async def test_different_picks_on_one_drawing_each_count_once(world, ana):
    await stock(world, ana, "botiri")
    screen = await stocked(world, ana, "growth_nut:5")
    buy, feed = (screen.control(prefix)["custom_id"] for prefix in ("buy:", "consume:"))
    for menu, value in [(buy, "woven:1"), (buy, "woven:5"), (feed, "#1"), (feed, "#2")] * 2:
        await ana.press_stale(screen, menu, value)
    assert await bag(world, ana) == {"woven": 6, "growth_nut": 3}


async def test_a_refused_pick_redraws_the_menu_so_that_it_can_be_picked_again(world, ana):
    screen = await ana.slash("shop")
    before = screen.control("buy:")["custom_id"]
    await ana.press(screen, "buy:", "amber:1")
    assert "70 coins, and you have" in screen.text and screen.control("buy:")["custom_id"] != before


async def test_a_nut_evolves_a_first_form_at_the_last_level_and_is_then_refused(world, ana):
    young = next(each for each in world.game.pack.first_forms if each.evolves_to)
    await stock(world, ana, young.id, level=100)
    await stocked(world, ana, "growth_nut:5")
    fed = await shop.use(world.game, world.who(ana), shop.SNACK, 1, 2)
    assert "growth.evolved" in [each.key for each in fed.notes]
    with pytest.raises(Refusal, match="fully_grown"):
        await shop.use(world.game, world.who(ana), shop.SNACK, 2, 2)
    assert await bag(world, ana) == {"growth_nut": 4}
