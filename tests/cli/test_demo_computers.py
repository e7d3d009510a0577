"""The demo's computer members, as one person meets them."""

from sqlalchemy import select

from cli.demo import add_computer_members
from engine.game.tournaments.store import DONE
from engine.storage.tables.opponents import queue_entries
from tests.support.cups import bracket_of
from tests.support.playing import all_rows, give_up, join, newest, panel_of


async def until(world, happened, seconds):
    for _ in range(seconds):
        if found := happened():
            return found
        await world.wait(1)
    raise AssertionError(f"not within {seconds} s")


def under_way(world):
    return [each for each in world.game.live.values() if not each.over]


async def test_they_have_a_past_and_give_one_person_a_market_a_queue_a_series_and_a_draft(world):
    computers = await add_computer_members(world)
    ana = await join(world, "Ana")
    assert all(each.private for each in ana.inbox)
    board = (await ana.slash("leaderboard", board="duel")).text
    assert all(each.member.actor.name in board for each in computers)
    assert "Anvil Bot" in (await ana.slash("leaderboard", board="ladder")).text
    assert len((await ana.slash("duel ladder")).controls("ladder:attack:")) == 3

    await ana.slash("daily")
    question = await ana.press(await ana.slash("market browse", sort="cheapest"), "buy:")
    assert "It is yours" in (await ana.press(question, "confirm:")).text
    await ana.press(await ana.slash("market sell", creature="#2", price=200), "confirm:")
    await world.wait(2)
    assert "1 listing sold: **+180** coins" in (await ana.slash("start")).text

    trade = await ana.slash("trade", member=computers[1].member, coins=100)
    await until(world, lambda: "Bucket Bot gives ✅" in trade.text, 8)
    await ana.press(trade, "confirm:")
    assert "**Bucket Bot** → —" not in (history := (await ana.slash("trade")).text) and "**Ana** → 🪙 100" in history
    trade = await ana.slash("trade", member=computers[2].member, creature="#3")
    await until(world, lambda: "Compass Bot gives ✅" in trade.text, 8)
    await ana.press(trade, "confirm:")
    assert "**Compass Bot** → " in (history := (await ana.slash("trade")).text) and "→ —" not in history

    await ana.slash("duel queue")
    (live,) = await until(world, lambda: under_way(world), 10)
    await until(world, lambda: live.battle.commands, 60)  # it presses only where it differs from its orders
    assert live.record.seat_of(ana.id) not in {each.seat for each in live.battle.commands}
    await give_up(ana, panel_of(ana))
    await world.wait(8)
    async with world.game.scope(world.guild.id) as scope:
        assert not await all_rows(scope.tx, select(queue_entries))
    assert not under_way(world)

    rival = computers[3].member
    await ana.slash("duel challenge", opponent=rival, format="rental", best_of=3)
    await world.wait(7)
    await ana.press(newest(ana, "ready:draft:"), "ready:draft:")
    (live,) = under_way(world)  # at once, so the rival had locked in
    assert {each.user_id for each in live.record.participants} == {ana.id, rival.id}
    world.skip(live.record.setup.time_cap_ms / 1000)
    await world.wait(3)
    await ana.press(newest(ana, "ready:match:"), "ready:match:")
    await until(world, lambda: any(each.controls("pick:") for each in ana.inbox), 6)  # the break would be 20 s


async def test_they_join_a_cup_and_finish_it_without_waiting_for_a_deadline(world):
    computers = await add_computer_members(world)
    ana = await join(world, "Ana", admin=True)
    public = await ana.slash("tournament create", name="Cup")
    await world.wait(5)
    assert {each.user_id for each in (await bracket_of(world)).entrants} == {each.member.id for each in computers}
    await ana.slash("arena ban", member=computers[-1].member)
    await ana.press(public, "begin:")
    for _ in range(3):
        await until(world, lambda: under_way(world), 12)
        await world.wait(3)
        world.skip(under_way(world)[0].record.setup.time_cap_ms / 1000)
        await world.wait(1)
    await world.wait(3)
    assert (await bracket_of(world)).tournament.status == DONE
    assert sum(not each.private for each in ana.inbox) <= 1 + 3 + 6 + 1  # the bracket, calls, games and the podium


async def test_they_join_a_raid_and_steer_their_creatures(world):
    await add_computer_members(world)
    ana = await join(world, "Ana")
    public = await ana.slash("raid start")
    await until(world, lambda: "Party 4/5" in public.text, 8)
    await ana.press(public, "begin:")
    (live,) = under_way(world)
    await until(world, lambda: {each.seat for each in live.battle.commands} == {1, 2, 3, 4}, 8)
