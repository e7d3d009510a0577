"""The message of a challenge or trade says so when its offer closes."""

import asyncio
from unittest import mock

import pytest

from cogs.ui import delivery
from engine.storage.tables.timers import notices
from tests.support.playing import join


@pytest.fixture(params=["challenge", "trade"])
async def offer(request, ana, bo):
    if request.param == "trade":
        return await ana.slash("trade", member=bo)
    return await ana.slash("duel challenge", opponent=bo)


async def says(world, shown, words):
    await world.wait(6)
    return words in shown.text and not shown.controls()


async def waiting(world):
    async with world.game.database.read() as tx:
        return await tx.count(notices)


@pytest.mark.parametrize("restart", [False, True])
async def test_expiry(world, offer, restart):
    await world.wait(6)
    assert offer.controls()
    await world.restart(downtime=601) if restart else world.skip(601)
    assert await says(world, offer, "ran out of time")
    assert not await waiting(world)


@pytest.mark.parametrize("side", [0, 1])
async def test_a_ban(world, ana, bo, offer, side):
    await (await world.member("Root", admin=True)).slash("arena ban", member=(ana, bo)[side])
    assert await says(world, offer, "no longer plays here")


async def test_deleted_accounts_and_a_restart(world, ana, bo, offer):
    for member in (bo, ana):
        await member.press(await member.slash("account delete"), "confirm:")
    await world.restart()
    assert await says(world, offer, "no longer plays here")


async def test_a_replaced_challenge(world, ana, bo):
    first, second = [await ana.slash("duel challenge", opponent=bo) for _ in range(2)]
    assert await says(world, first, "newer challenge") and second.controls("accept:")


async def test_a_challenge_replaced_before_its_message_is_known(world, ana, bo):
    async with world.together():
        await asyncio.gather(*(ana.actor.slash(ana.channel, "duel challenge", opponent=bo.actor) for _ in range(3)))
    await world.wait(6)
    assert sum(bool(each.controls("accept:")) for each in bo.inbox) == 1


async def test_crossed_challenges_of_which_one_is_accepted(world, ana, bo):
    first, second = await ana.slash("duel challenge", opponent=bo), await bo.slash("duel challenge", opponent=ana)
    await ana.press(second, "accept:")
    assert await says(world, first, "other challenge")
    assert "Rated duel" in second.text and not second.controls("accept:")


async def test_a_trade_posted_again_leaves_one_live_message(world, ana, bo):
    first, second = await ana.slash("trade", member=bo), await bo.slash("trade", member=ana)
    assert await says(world, first, "newer message") and second.controls("confirm:")


async def test_a_change_gives_a_trade_its_time_again(world, ana, bo):
    shown = await ana.slash("trade", member=bo)
    world.skip(500)
    await ana.press(shown, "offer:1:0", "1")
    world.skip(500)
    assert not await says(world, shown, "ran out of time") and shown.controls("confirm:")
    world.skip(100)
    assert await says(world, shown, "ran out of time")


async def test_a_finished_trade_keeps_its_receipt(world, ana, bo):
    await ana.slash("daily")
    shown = await ana.slash("trade", member=bo, coins=5)
    for member in (ana, bo):
        await member.press(shown, "confirm:")
    world.skip(601)
    await world.wait(6)
    assert "Trade complete" in shown.text


async def test_a_failed_edit_is_tried_again(world, offer):
    world.skip(601)
    with mock.patch.object(delivery, "edit_in_channel", side_effect=ConnectionError):
        assert not await says(world, offer, "ran out of time")
    world.skip(30)
    assert await says(world, offer, "ran out of time")


async def test_a_deleted_message_is_given_up(world, offer):
    del world.env.backend.messages[world.channel.id][offer.id]
    world.skip(601)
    await world.wait(6)
    assert not await waiting(world)


async def test_a_shared_message_keeps_its_language(world, ana):
    bia = await join(world, "Bia", locale="pt-BR")
    trade = await bia.slash("trade", member=ana)
    assert "Troca" in (await ana.press(trade, "offer:1:1")).text
    warning = await ana.press(trade, "confirm:")  # a gift, so she is asked privately, in her own language
    assert "Ana gets nothing back" in warning.text
    await ana.press(warning, "confirm:")
    assert "Troca" in trade.text and "✅" in trade.text
    assert "cancelou" in (await ana.press(trade, "call_off:")).text
    assert "desafio" in (await ana.press(await ana.slash("duel challenge", opponent=bia), "decline:")).text
    left = await ana.slash("duel challenge", opponent=bia)
    world.skip(121)
    assert await says(world, left, "expirou")
