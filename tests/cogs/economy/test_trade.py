from unittest.mock import AsyncMock

import pytest

from engine.game.coaching import newcomers
from engine.game.creatures import growth
from tests.support.playing import at_once, duel, give_up, join, stock, stored


@pytest.fixture
async def offer(world, ana, bo):
    """Ana's Piruá for 100 of Bo's coins."""
    await stock(world, ana, "pirua")
    await bo.slash("daily")
    shown = await ana.slash("trade", member=bo, creature="pirua")
    return await bo.press(shown, "offer_coins:1:1:100")


async def holdings(world, *members):
    records = [await stored(world, member) for member in members]
    return [([each["species"] for each in record["creatures"]], record["coins"]) for record in records]


UNTRADED = [(["guarito", "pirua"], 0), (["botiri"], 100)]
TRADED = [(["guarito"], 100), (["botiri", "pirua"], 0)]


async def test_both_confirm_and_the_goods_change_hands_once(world, ana, bo, offer):
    before = (await stored(world, ana))["creatures"][1]
    assert "**Piruá** Lv 5 · ⚠️ in team" in offer.text
    await ana.press(offer, "confirm:")
    assert await holdings(world, ana, bo) == UNTRADED
    await at_once(world, *[(bo, offer, "confirm:")] * 3)
    assert await holdings(world, ana, bo) == TRADED
    theirs = await stored(world, bo)
    assert theirs["creatures"][1] == before
    assert (before["id"] in theirs["team"], (await stored(world, ana))["team"]) == (True, [1])
    assert "**Ana** → Piruá Lv 5\n**Bo** → 🪙 100" in (await bo.slash("trade")).text
    assert "🏅 Make a trade" in (await bo.slash("profile")).text


async def test_any_change_clears_both_confirmations(world, ana, bo, offer):
    seen = offer.control("confirm:")["custom_id"]
    await ana.press(offer, "confirm:")
    await bo.press(offer, "offer_coins:1:2:0")
    await bo.press(offer, "confirm:")
    await ana.press_stale(offer, seen)
    assert "changed before you confirmed" in offer.text
    assert await holdings(world, ana, bo) == UNTRADED


async def test_a_creature_released_meanwhile_stops_the_whole_trade(world, ana, bo, offer):
    await ana.press(offer, "confirm:")
    await ana.press(await ana.slash("creature release", creature="2"), "confirm:")
    assert "has left them" in (await bo.press(offer, "confirm:")).text
    assert await holdings(world, ana, bo) == [(["guarito"], 2), (["botiri"], 100)]
    assert "Piruá" not in (await ana.press(offer, "offer:1:0", "-2")).text


async def test_one_creature_and_one_purse_promised_twice_go_once(world, ana, bo, offer):
    cy = await join(world, "Cy")
    others = [await ana.slash("trade", member=cy, creature="2"), await bo.slash("trade", member=cy, coins=100)]
    for member, shown in zip((ana, ana, bo), (offer, *others), strict=True):
        await member.press(shown, "confirm:")
    await at_once(world, (bo, offer, "confirm:"), *((cy, shown, "confirm:") for shown in others))
    held = await holdings(world, ana, bo, cy)
    assert sum(species.count("pirua") for species, _ in held) == 1
    assert sum(coins for _, coins in held) == 100


async def test_a_load_does_not_bring_back_what_was_traded(world, ana, bo, offer):
    await ana.slash("save create", slot=1)
    for member in (ana, bo):
        await member.press(offer, "confirm:")
    assert "No longer yours" in (await ana.press(await ana.slash("save load", slot=1), "confirm:")).text
    assert await holdings(world, ana, bo) == TRADED


async def test_what_stops_a_trade(world, ana, bo, offer):
    admin = await join(world, "Root", admin=True)
    assert "someone else's trade" in (await admin.press(offer, "confirm:")).text
    assert (await bo.press(offer, "offer:1:0")).id == offer.id, "a refused pick redraws the menu"
    assert bo.inbox[-1].private and "partner's side" in bo.inbox[-1].text
    await ana.press(offer, "confirm:")
    fight = await duel(ana, bo)
    assert "in a battle" in (await bo.press(offer, "confirm:")).text
    await give_up(ana, fight)
    await admin.slash("ruleset set", key="trading", value="off")
    assert "switched off" in (await bo.press(offer, "confirm:")).text
    await admin.slash("ruleset undo")
    await ana.press(offer, "offer:1:0", "1")
    await ana.press(offer, "confirm:")
    assert "left with no creature" in (await bo.press(offer, "confirm:")).text
    world.skip(601)
    assert "trade is over" in (await bo.press(offer, "call_off:")).text
    assert await holdings(world, ana, bo) == UNTRADED


async def test_starting_afresh_is_no_tap_for_a_friend(world, ana, bo, offer):
    for member in (ana, bo):
        await member.press(offer, "confirm:")
    await bo.press(await bo.slash("account delete"), "confirm:")
    assert "**A former player** → 🪙 100" in (await ana.slash("trade")).text
    await bo.press(await bo.slash("start"), "starter:")
    assert "can trade again" in (await bo.slash("trade", member=ana)).text
    assert "Friendly" in (await bo.slash("duel challenge", opponent=ana)).text
    world.skip(86_400)
    assert (await bo.slash("trade", member=ana)).controls("confirm:")


async def test_a_pick_that_arrives_twice_counts_once(world, ana, bo, offer):
    for _ in range(2):
        await ana.press_stale(offer, "offer:1:0", "1")
        assert "Guarito" in offer.text


async def test_a_creature_that_evolved_on_offer_is_agreed_to_again_and_so_received(world, ana, bo):
    offer = await ana.slash("trade", member=bo, creature="1")
    await stock(world, ana, "pirua")
    await bo.press(offer, "confirm:")
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await growth.train(scope, [1], sum(map(growth.xp_to_pass, range(5, 25))))
    grown = (await stored(world, ana))["creatures"][0]
    shown_as = f"**{world.game.pack.species[grown['species']].name}** Lv {grown['level']}"
    assert grown["species"] != "guarito"
    await ana.press(offer, "confirm:")
    assert "changed before you confirmed" in offer.text and shown_as in offer.text
    for member in (ana, bo):
        assert len((await stored(world, bo))["creatures"]) == 1
        await member.press(offer, "confirm:")
    assert "Trade complete" in offer.text and shown_as in offer.text


async def test_the_command_changes_the_trade_where_it_stands(world, ana, bo, offer):
    answer = await bo.slash("trade", member=ana, coins=42)
    assert answer.private and str(offer.id) in answer.text and "🪙 42" in offer.text
    assert [each.id for each in bo.inbox if each.controls("confirm:trade")] == [offer.id]


async def test_an_arrival_that_takes_no_place_is_fielded_in_one_tap(world, ana, bo, offer, monkeypatch):
    monkeypatch.setattr(newcomers, "_is_worse", AsyncMock(return_value=True))
    await ana.press(offer, "confirm:")
    await bo.press(offer, "confirm:")
    assert offer.control("recruit:")["label"] == "Bo: add Piruá to team"
    await ana.press(offer, "recruit:")
    assert len((await stored(world, bo))["team"]) == 1
    await bo.press(offer, "recruit:")
    assert len((await stored(world, bo))["team"]) == 2
    assert "Ana gives" in offer.text


async def test_a_warning_reaches_whom_it_protects_in_their_language_before_they_agree(world, ana):
    beto = await join(world, "Beto", locale="pt-BR")
    await beto.slash("daily")
    offer = await ana.slash("trade", member=beto)
    await beto.press(offer, "offer_coins:1:0:10")
    await ana.press(offer, "confirm:")
    question = await beto.press(offer, "confirm:")
    assert question.private and "Beto não recebe nada" in question.text and "Beto gets nothing back" in offer.text
    await beto.slash("trade", member=ana, coins=100)
    assert "A oferta mudou" in (await beto.press(question, "confirm:")).text and "🪙 100" in question.text
    assert "Anotado" in (await beto.press(question, "confirm:")).text and "Beto gives ✅" in offer.text
    await beto.press(await beto.press(offer, "confirm:"), "call_off:")
    assert "Beto called off" in offer.text

    offer = await ana.slash("trade", member=beto)
    await beto.slash("trade", member=ana, coins=100)
    await ana.press(offer, "confirm:")
    question = await beto.press(offer, "confirm:")
    assert (await stored(world, beto))["coins"] == 100
    assert "Troca concluída" in (await beto.press(question, "confirm:")).text and "Trade complete" in offer.text
    assert (await stored(world, ana))["coins"] == 100
