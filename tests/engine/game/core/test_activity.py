"""The totals that are kept as play goes. The clock begins on a Friday at 08:00 UTC."""

import pytest

from engine.game import alarm_loop, battle_loop
from engine.game.admin import activity_report, members, retention, settings
from engine.game.admin.corrections import reversing, taking
from engine.game.admin.records import deals
from engine.game.core.activity import Steps
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.duels import starting
from engine.game.economy import daily, wallet
from engine.game.market import buying
from engine.game.players import deletion
from engine.game.wild import captures, spawns
from tests.support.deals import put_up
from tests.support.invariants.activity import activity_matches_a_recount
from tests.support.playing import SERVER, enrol, export, give, message_ref, play_out

HOUR, DAY = 3600, 86_400
ADMIN = Who(SERVER, 99, "Warden")


async def catch(game, who):
    live = await captures.begin(game, who, message_ref())
    for _ in range(2):  # a press that arrives twice
        await captures.throw(game, who, live.record.id, 0, captures.PLAIN)
    await battle_loop.retire(game, live)


async def players(game):
    return [(week.active, week.returning) for week in (await activity_report.read(game, SERVER)).weeks]


async def test_mixed_play_is_counted_once_in_its_week(game):
    ana, bo, cy = [await enrol(game, number) for number in (1, 2, 3)]
    await catch(game, ana)
    await catch(game, bo)
    await play_out(game, await starting.ghost(game, ana, cy, message_ref()))
    game.clock.skip(7 * DAY)
    gift = await daily.claim(game, ana)
    with pytest.raises(Refusal, match="too_few_coins"):
        async with game.player_scope(bo, write=True) as scope:
            await wallet.move_coins(scope, 1, "quest", "rolled back")
            await wallet.move_coins(scope, -(10**6), "shop", "too dear")
    async with game.player_scope(ana, write=True) as scope:
        await wallet.move_coins(scope, -7, "shop", "a ball")
        await wallet.move_coins(scope, -5, "market_buy", "paid")
        await wallet.move_coins(await scope.for_member(cy), 5, "market_sale", "received")
    await enrol(game, 4)
    seen = await activity_matches_a_recount(game, SERVER)
    assert await players(game) == [(3, 0), (2, 1)]
    assert [(week.captures, week.duels) for week in seen.weeks] == [(2, {"tempo": 1}), (0, {})]
    assert (seen.weeks[1].made, seen.weeks[1].spent) == ({"daily": gift.coins}, {"shop": 7})
    assert +seen.newcomers == {Steps.STARTED: 1, Steps.CAUGHT: 1, Steps(7): 1}
    assert (seen.started_today, seen.active_a_week_ago) == (1, 3)


async def test_a_week_turns_at_the_servers_own_midnight(game):
    await settings.set_time_zone(game, ADMIN, "America/Sao_Paulo")
    ana = await enrol(game, 1)
    game.clock.skip(2 * DAY + 18 * HOUR)  # Monday in UTC, but 23:00 on Sunday there
    await daily.claim(game, ana)
    assert await players(game) == [(1, 0)]
    game.clock.skip(HOUR)
    await catch(game, ana)
    await settings.set_time_zone(game, ADMIN, "Pacific/Honolulu")  # which is still on Sunday
    await play_out(game, await starting.practise(game, ana, message_ref()))
    game.clock.skip(DAY)
    await daily.claim(game, ana)
    assert await players(game) == [(1, 0), (1, 1)]


async def test_a_deleted_and_restarted_account_is_one_player(game):
    for wait in (0, 0, 7 * DAY):
        game.clock.skip(wait)
        await catch(game, ana := await enrol(game, 1))
        mark = (await export(game, ana))["activity"]
        await deletion.delete(game, ana, (await deletion.preview(game, ana)).player_id)
    assert mark["last_day"] - mark["first_day"] == 7
    assert await players(game) == [(1, 0), (1, 1)]
    assert +(await activity_report.read(game, SERVER)).newcomers == {Steps.CAUGHT | Steps.CAME_BACK: 1}


async def test_eight_weeks_are_read_and_a_year_is_kept(game):
    ana = await enrol(game, 1)
    game.clock.skip(372 * DAY)
    await members.grant_gifts(game, ADMIN, ana, 1, coins=5)
    assert await players(game) == [(0, 0)] * 8
    await retention.sweep(game, lambda _: True, lambda _: True)
    assert await players(game) == [(0, 0)]


async def test_a_reversed_sale_makes_only_its_fee_and_a_spawn_is_a_capture(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    await members.grant_gifts(game, ADMIN, bo, 1, coins=300)
    (creature,) = await give(game, ana, game.pack.starters[1].id)
    listing = await put_up(game, ana, creature, 200)
    await buying.buy(game, bo, listing.id)
    async with game.player_scope(ana) as scope:
        (deal,), fee = await deals.latest(scope, scope.player.id, 1), 200 - scope.player.coins
    await reversing.reverse(game, ADMIN, deal.id, (await reversing.preview(game, SERVER, deal.id)).plan.mark)
    await taking.take_coins(game, ADMIN, bo, 30, (await taking.preview_coins(game, bo, 30)).mark)
    await settings.choose_spawn_channel(game, ADMIN, 5)
    await alarm_loop.ring_due(game)
    await spawns.claim(game, ana, 1)
    game.clock.skip(HOUR)
    await alarm_loop.ring_due(game)
    (week,) = (await activity_matches_a_recount(game, SERVER)).weeks
    assert fee and (week.made, week.spent, week.taken) == ({"grant": 300, "reversal": fee}, {"market_fee": fee}, 30)
    assert week.captures == 1
