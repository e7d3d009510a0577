from unittest.mock import AsyncMock

import pytest

from cli.demo.members import form_answers
from engine.errors import Unavailable
from engine.game import alarm_loop
from engine.game.coaching import newcomers
from engine.game.market import browsing, listings, selling
from engine.game.market.browsing import PAGE_SIZE
from tests.support.playing import at_once, duel, join, stock, stored

HOURS = 3600


async def put_up(member, creature, price):
    return await member.press(await member.slash("market sell", creature=creature, price=price), "confirm:sell:")


async def asked_to_pay(member):
    return await member.press(await member.slash("market browse"), "buy:")


async def holdings(world, *members):
    records = [await stored(world, member) for member in members]
    return [([each["species"] for each in record["creatures"]], record["coins"]) for record in records]


@pytest.fixture
async def ana(world):
    return await join(world, "Ana", admin=True)


@pytest.fixture
async def stall(world, ana, bo):
    """Ana's Piruá, #2, for 95 coins. Bo has 100."""
    await stock(world, ana, "pirua")
    await bo.slash("daily")
    return await put_up(ana, "pirua", 95)


UNSOLD = [(["guarito", "pirua"], 0), (["botiri"], 100)]
SOLD = [(["guarito"], 85), (["botiri", "pirua"], 5)]


async def test_a_sale_moves_the_creature_once_and_the_fee_leaves_the_game(world, ana, bo, stall):
    before = (await stored(world, ana))["creatures"][1]
    question = await asked_to_pay(bo)
    assert "It costs 🪙 **95**, which leaves you 5." in question.text
    assert await holdings(world, ana, bo) == UNSOLD
    pay = question.control("confirm:")["custom_id"]
    await at_once(world, *[(bo, question, "confirm:")] * 2)
    await bo.press_stale(question, pay)
    assert "paid once" in question.text
    assert await holdings(world, ana, bo) == SOLD
    assert (await stored(world, bo))["creatures"][1] == before

    home = await ana.slash("start")
    assert "1 listing sold: **+85** coins" in home.text
    assert "Piruá sold for 95, less a fee of 10" in (await ana.press(home, "market:mine")).text
    assert "listing sold" not in (await ana.slash("start")).text
    assert (
        "🪙 **95** · Lv 5" in (await bo.press(await bo.slash("market browse", species="pirua"), "market:prices")).text
    )
    assert "None yet" in (await bo.press(await bo.slash("market browse", species="botiri"), "market:prices")).text


async def test_of_two_buyers_at_once_one_pays(world, ana, bo, stall):
    cy = await join(world, "Cy", starter=1)
    await cy.slash("daily")
    questions = [await asked_to_pay(each) for each in (bo, cy)]
    await at_once(world, *((each, question, "confirm:") for each, question in zip((bo, cy), questions, strict=True)))
    ends = [(len(species), coins) for species, coins in await holdings(world, bo, cy)]
    assert sorted(ends) == [(1, 100), (2, 5)]
    assert "You were not charged" in questions[ends.index((1, 100))].text
    assert "You paid 🪙 **95**, and have 5 left" in questions[ends.index((2, 5))].text
    assert await holdings(world, ana) == SOLD[:1]


async def test_coins_spent_since_the_question_stop_the_sale(world, ana, bo, stall):
    await stock(world, ana, "capivim")
    first = await asked_to_pay(bo)
    await put_up(ana, "capivim", 50)
    await bo.press(await asked_to_pay(bo), "confirm:")
    await bo.press(first, "confirm:")
    assert await holdings(world, ana, bo) == [(["guarito", "pirua"], 45), (["botiri", "capivim"], 50)]
    poorer = await asked_to_pay(bo)
    assert "45 more than you have" in poorer.text
    assert not poorer.controls("confirm:")


async def test_an_old_question_never_buys_at_a_new_price(world, ana, bo, stall):
    question = await asked_to_pay(bo)
    await ana.press(stall, "market:back:")
    await put_up(ana, "pirua", 100)
    assert "withdrawn" in (await bo.press(question, "confirm:")).text
    assert await holdings(world, ana, bo) == UNSOLD


async def test_a_listed_creature_is_out_of_play_until_it_is_taken_back(world, ana, bo):
    await stock(world, ana, "pirua")
    await ana.slash("save create", slot=1)
    release = await ana.slash("creature release", creature="#2")
    trade = await ana.slash("trade", member=bo, creature="#2")
    await ana.press(trade, "confirm:")
    question = await ana.slash("market sell", creature="#2", price=95)
    assert "It leaves any team" in question.text
    stall = await ana.press(question, "confirm:")

    assert (await ana.slash("collection")).text.count("🏷️ for sale") == 1
    for command in ("team add", "creature release", "creature favourite"):
        assert "is on the market" in (await ana.slash(command, creature="#2")).text
    assert "is on the market" in (await ana.slash("market sell", creature="#2", price=5)).text
    assert "is on the market" in (await ana.press(release, "confirm:")).text
    assert "on the market" in (await bo.press(trade, "confirm:")).text
    loaded = await ana.press(await ana.slash("save load", slot=1), "confirm:")
    assert "On the market, and so left out: #2 Piruá" in loaded.text
    assert (await stored(world, ana))["team"] == [1]
    assert await holdings(world, ana, bo) == [(["guarito", "pirua"], 0), (["botiri"], 0)]

    await ana.press(stall, "market:back:")
    await ana.slash("team add", creature="#2")
    assert len((await stored(world, ana))["team"]) == 2


async def test_a_climb_goes_on_without_a_creature_listed_between_floors(world, ana):
    await stock(world, ana, "pirua")
    lobby = await ana.slash("tower climb")
    await put_up(ana, "pirua", 5)
    await ana.press(lobby, "enter:")
    (live,) = world.game.live.values()
    assert live.record.participants[0].creature_ids == (1,)


async def test_a_listing_runs_out_by_its_alarm(world, ana, bo, stall, monkeypatch):
    monkeypatch.setattr(listings, "EXPIRED_AT_ONCE", 1)
    for price, wait in ((3, 0), (2, HOURS)):
        (spare,) = await stock(world, ana, "capivim")
        world.skip(wait)
        await selling.sell(world.game, world.who(ana), spare.number, price, 1)
    world.skip(71.5 * HOURS)
    while await alarm_loop.ring_due(world.game):
        pass
    assert [each["price"] for each in (await stored(world, ana))["market"]["listings"]] == [2]
    assert "2 listings ran out unsold" in (await ana.slash("start")).text
    await ana.slash("team add", creature="pirua")
    assert len((await stored(world, ana))["team"]) == 2


@pytest.mark.parametrize("key", ["market.open", "social.trading"])
async def test_a_closed_market_only_gives_back(world, ana, bo, stall, key):
    question = await asked_to_pay(bo)
    await ana.slash("ruleset set", key=key, value="false")
    assert f"`{key}`" in (await bo.press(question, "confirm:")).text
    shelf = await bo.slash("market browse")
    assert "closed" in shelf.text
    assert not shelf.controls("buy:")
    assert "back in your collection" in (await ana.press(stall, "market:back:")).text
    assert f"`{key}`" in (await ana.slash("market sell", creature="pirua", price=5)).text
    assert await holdings(world, ana, bo) == UNSOLD


async def test_what_cannot_be_listed_is_refused_with_the_cause(world, ana, bo):
    async def answer(price=5):
        return (await ana.slash("market sell", creature="#1", price=price)).text

    assert "only creature" in await answer()
    await stock(world, ana, "pirua")
    assert "from 1 to 1,000,000 coins" in await answer(1_000_001)
    question = await ana.slash("market sell", creature="#1", price=100)
    await ana.slash("ruleset set", key="market.fee_percent", value="50")
    assert "The fee has changed" in (await ana.press(question, "confirm:")).text
    question = await ana.slash("market sell", creature="#2", price=100)
    await ana.slash("creature favourite", creature="#1")
    assert "is a favourite" in await answer()
    assert [each["value"] for each in await ana.suggest("market sell", "creature", "")] == ["#2"]
    await duel(ana, bo)
    await ana.press(question, "confirm:")
    assert not (await stored(world, ana))["market"]["listings"]


async def test_a_ban_withdraws_a_member_s_listings(world, ana, bo):
    await stock(world, bo, "pirua")
    await put_up(bo, "pirua", 5)
    await ana.slash("daily")
    question = await asked_to_pay(ana)
    await ana.slash("arena ban", member=bo)
    assert "withdrawn" in (await ana.press(question, "confirm:")).text
    assert await holdings(world, ana, bo) == [(["guarito"], 100), (["botiri", "pirua"], 0)]


async def test_a_deletion_takes_listings_keeps_prices_and_bars_the_next_account(world, ana, bo, stall):
    await bo.press(await asked_to_pay(bo), "confirm:")
    await put_up(bo, "pirua", 20)
    record = (await stored(world, bo))["market"]
    assert [[each["price"] for each in record[name]] for name in ("purchases", "listings")] == [[95], [20]]
    question = await asked_to_pay(ana)
    await bo.press(await bo.slash("account delete"), "confirm:")
    assert "withdrawn" in (await ana.press(question, "confirm:")).text
    assert "**95**" in (await ana.press(await ana.slash("market browse"), "market:prices")).text

    await bo.press(await bo.slash("start"), "starter:")
    await stock(world, ana, "pirua")
    await put_up(ana, "pirua", 1)
    assert "began afresh only lately" in (await asked_to_pay(bo)).text
    assert "began afresh only lately" in (await bo.slash("market sell", creature="#1", price=1)).text


async def test_filters_and_the_order_last_from_page_to_page(world, ana, bo, monkeypatch):
    for species, prices in (("pirua", (30, 10, 70, 20, 60, 50, 40)), ("botiri", (15,))):
        for each, price in zip(await stock(world, ana, species, count=len(prices)), prices, strict=True):
            await selling.sell(world.game, world.who(ana), each.number, price, -(-price // 10))

    def prices(shown):
        return [int(line.split("**")[-2]) for line in shown.text.splitlines() if "· 🪙" in line]

    shown = await bo.slash("market browse", sort="cheapest", missing=True, max_price=60)
    assert prices(shown) == [10, 20, 30, 40, 50]
    assert len(shown.controls("buy:")) == PAGE_SIZE
    await bo.press(shown, next(c["custom_id"] for c in shown.controls("market:") if ":2" in c["custom_id"]))
    assert prices(shown) == [60]
    assert prices(await bo.press(shown, "market:sort:", "dearest")) == [60, 50, 40, 30, 20]
    assert prices(await bo.slash("market browse", species="botiri")) == [15]
    assert "Nothing for sale fits" in (await bo.slash("market browse", radiants=True)).text
    assert "Swap them" in (await bo.slash("market browse", min_price=9, max_price=8)).text
    assert not (await ana.slash("market browse")).controls("buy:")

    monkeypatch.setattr(browsing, "DEEPEST", PAGE_SIZE)
    shown = await bo.slash("market browse", sort="dearest")
    assert ("5+ for sale" in shown.text, prices(shown)) == (True, [70, 60, 50, 40, 30])


async def test_a_tidy_takes_neither_a_listed_creature_nor_the_last_one_that_stays(world, ana):
    await stock(world, ana, "botiri", count=4)  # fills the team
    await stock(world, ana, "pirua", count=4)
    question = await ana.slash("creature tidy", species="pirua")
    await put_up(ana, "#6", 5)
    await put_up(ana, "#9", 5)
    await ana.press(question, "confirm:")
    assert (await holdings(world, ana))[0][0].count("pirua") == 3


async def test_a_creature_to_sell_is_picked_from_a_menu(world, ana):
    await stock(world, ana, "pirua", count=3)
    await ana.slash("creature favourite", creature="#2")
    await put_up(ana, "#3", 5)
    shown = await ana.press(await ana.slash("market browse"), "market:choose")
    assert [each["value"] for each in shown.control("market:chosen")["options"]] == ["4", "1"]
    await ana.press(await ana.fill(await ana.press(shown, "market:chosen"), "market:sell:", {"price": "7"}), "confirm:")
    assert {each.price for each in (await selling.stall(world.game, world.who(ana))).listings.items} == {5, 7}


async def test_a_creature_is_sold_from_its_page_and_a_refused_price_is_kept(world, ana):
    await stock(world, ana, "pirua")
    page = await ana.press(await ana.slash("creature info", creature="#2"), "market:chosen:")
    assert "digits alone" in (await ana.fill(page, "market:sell:", {"price": "1.500"})).text
    opened = await ana.open_form(page, "market:sell:")
    assert form_answers(opened) == {"price": "1.500"}
    await ana.press(await ana.submit(opened, {"price": " 1500"}), "confirm:sell:")
    assert [
        (each.species.id, each.price) for each in (await selling.stall(world.game, world.who(ana))).listings.items
    ] == [("pirua", 1500)]


@pytest.mark.parametrize(("percent", "price"), [(10, 1), (90, 9)])
async def test_a_sale_always_pays_its_seller(world, ana, bo, percent, price):
    await ana.slash("ruleset set", key="market.fee_percent", value=str(percent))
    await stock(world, ana, "pirua")
    await bo.slash("daily")
    await put_up(ana, "pirua", price)
    await bo.press(await asked_to_pay(bo), "confirm:")
    assert await holdings(world, ana, bo) == [(["guarito"], 1), (["botiri", "pirua"], 100 - price)]


async def test_an_older_tidy_list_cannot_make_a_listed_creature_a_favourite(world, ana, bo):
    await stock(world, ana, "botiri", count=4)  # fills the team
    await stock(world, ana, "pirua", count=2)
    question = await ana.slash("creature tidy", species="pirua")
    number = question.control("spare:")["options"][0]["value"]
    await put_up(ana, f"#{number}", 5)
    await ana.press(question, "spare:", number)
    refusal = ana.inbox[-1].text
    await bo.slash("daily")
    await bo.press(await asked_to_pay(bo), "confirm:")
    assert await holdings(world, bo) == [(["botiri", "pirua"], 95)]
    assert "is on the market" in refusal


async def test_a_seller_who_is_too_late_is_not_told_that_there_was_no_charge(world, ana, bo, stall):
    await bo.press(await asked_to_pay(bo), "confirm:")
    told = (await ana.press(stall, "market:back:")).text
    assert "not charged" not in told
    assert "had already ended" in told and "less a fee of 10" in told


async def test_its_owner_can_still_look_at_a_listed_creature(world, ana, stall):
    picked = await ana.press(await ana.slash("collection"), "inspect", "2")
    for card in (await ana.slash("creature info", creature="pirua"), picked):
        assert "#2 Piruá" in card.text and "for sale" in card.text
        assert not card.controls("favourite:")
    back = await ana.press(await ana.press(picked, "compare:"), "inspect:")
    assert (await ana.press(back, "market:mine")).controls("market:back:")


async def test_a_last_creature_is_refused_before_its_price_is_asked(ana):
    page = await ana.slash("creature info", creature="#1")
    assert "only creature" in (await ana.press(page, "market:chosen:")).text


async def test_a_purchase_is_confirmed_even_if_its_place_in_the_team_cannot_be_judged(world, ana, bo, monkeypatch):
    await stock(world, ana, "pirua")
    await ana.press(await ana.slash("market sell", creature="#2", price=5), "confirm:sell:")
    await bo.slash("daily")
    monkeypatch.setattr(newcomers, "_bench_if_worse", AsyncMock(side_effect=Unavailable("locked")))
    question = await bo.press(await bo.slash("market browse"), "buy:")
    assert "You paid" in (await bo.press(question, "confirm:market:")).text
    assert newcomers._bench_if_worse.await_count == 1


async def test_a_purchase_that_takes_no_place_says_so_and_is_fielded_in_one_tap(world, bo, stall, monkeypatch):
    monkeypatch.setattr(newcomers, "_is_worse", AsyncMock(return_value=True))
    bought = await bo.press(await asked_to_pay(bo), "confirm:")
    assert "duel" in bought.text and len((await stored(world, bo))["team"]) == 1
    await bo.press(bought, "recruit:" if bought.controls("recruit:") else "promote:")
    assert len((await stored(world, bo))["team"]) == 2
