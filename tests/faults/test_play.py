"""Faults that come from how people play."""

import itertools

import pytest

from engine.game import battle_loop
from engine.game.core.context import DAY_MS
from engine.game.core.messages import Refusal
from engine.game.economy import shop, wallet
from engine.game.wild import captures
from tests.faults.steps import expect_nothing_left, expect_settled_once_and_free, run_out
from tests.support.playing import duel, enrol, export, give_up, join, message_ref, stock, stored


async def counter(world, member, coins):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        await wallet.move_coins(scope, coins, "floor", "gift")
    return await member.slash("shop")


async def purse_and_goods(world, member):
    seen = await shop.browse(world.game, world.who(member))
    return seen.coins, sum(ware.held for ware in seen.wares)


async def test_two_open_shops_cannot_spend_the_same_coins(world, ana):
    screens = [await counter(world, ana, 100), await ana.slash("shop")]
    async with world.together():
        for screen in screens:
            await ana.press_stale(screen, screen.control("buy:")["custom_id"], "amber:1")
    assert await purse_and_goods(world, ana) == (30, 1)
    assert sum("takes 70 coins" in each.text for each in ana.inbox) == 1


async def test_a_purchase_is_kept_when_the_reply_fails(world, ana):
    screen = await counter(world, ana, 100)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    for _ in range(2):  # seeing no answer, the player tries again
        await ana.press_stale(screen, screen.control("buy:")["custom_id"], "woven:1")
        assert await purse_and_goods(world, ana) == (75, 1)


@pytest.mark.parametrize("way_out", ["giving up", "time", "bug", "restart", "deleted channel"])
@pytest.mark.parametrize("activity", ["duel", "capture", "practice"])
async def test_every_exit_frees_the_player(world, ana, bo, surprises, activity, way_out):
    await stock(world, ana, "botiri")
    if activity == "practice":
        choice = await ana.press(await ana.slash("duel challenge", opponent=ana), "sparring")
        shown = await ana.press(choice, "practice")
    else:
        shown = await (duel(ana, bo) if activity == "duel" else ana.slash("capture"))
    assert (await ana.slash("capture")).controls("watch:")
    if way_out == "giving up":
        await give_up(ana, shown)
    elif way_out == "bug":
        world.game.live[1].battle.advance = lambda to: 1 / 0
        await world.wait(1.5)
        assert surprises.pop().exc_info[0] is ZeroDivisionError
    else:
        if way_out == "restart":
            await world.restart()
            await world.wait(1)
        elif way_out == "deleted channel":
            world.env.backend.delete_channel(world.channel.id)
            ana.channel = bo.channel = world.guild.create_text_channel("other")
        await run_out(world)
        if way_out == "deleted channel":  # a solo battle waits for its player first
            await run_out(world)
    assert (await ana.slash("creature release", creature="#2")).controls("confirm:")
    await world.wait(3)
    await expect_nothing_left(world)
    assert (await duel(bo, ana)).controls("move:")


async def test_a_duel_between_absent_players_ends_at_the_cap(world, bo):
    ana = await join(world, "Ana", admin=True)
    for member in (ana, bo):
        await stock(world, member, "guarazar", count=2)
    await ana.slash("ruleset set", key="battle.time_cap_seconds", value="20")
    shown = await duel(ana, bo)
    record = world.game.live[1].record
    await world.wait(19)
    assert shown.controls("move:")
    await world.wait(4)
    assert (record.report.outcome.reason, record.report.outcome.at) == ("time", 20_000) and shown.controls("rematch:")
    await expect_settled_once_and_free(world, ana, bo)


async def test_alone_on_a_quiet_server_a_capture_takes_under_a_minute(world):
    began = world.clock.now()
    ana = await join(world, "Ana")
    wild = await ana.slash("capture")
    await world.wait(3)
    assert "You caught" in (await ana.press(wild, "throw:")).text
    assert len((await stored(world, ana))["creatures"]) == 2 and world.clock.now() - began < 60_000


async def a_day_of_captures(game, user, reaction):
    """Every encounter that a day allows, with each ball thrown `reaction` seconds after the last."""
    game.new_seed = itertools.count(1).__next__
    who, met, ends = await enrol(game, user), 0, game.clock.now() + DAY_MS + 60_000
    while game.clock.now() < ends:
        try:
            live = await captures.begin(game, who, message_ref())
        except Refusal as refusal:
            assert refusal.reason == "no_energy"
            game.clock.ms = refusal.note.values["when"]
            continue
        met += 1
        while not live.record.report:
            game.clock.skip(reaction)
            await captures.throw(game, who, live.record.id, captures.encounter_of(live.record).thrown, captures.PLAIN)
            await battle_loop.settle(game, live)
        await battle_loop.retire(game, live)
    return met, len((await export(game, who))["creatures"])


async def test_a_script_earns_no_more_in_a_day_than_a_person(game):
    (script_met, script_has), (person_met, person_has) = [
        await a_day_of_captures(game, user, reaction) for user, reaction in ((1, 0.05), (2, 3))
    ]
    assert script_met == person_met == 10 + 48
    assert 1 < script_has <= person_has
