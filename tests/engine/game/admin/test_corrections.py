import asyncio

import pytest

from engine.game.admin import audit, members
from engine.game.admin.corrections import reversing, taking
from engine.game.admin.records import patterns, statement
from engine.game.admin.records.parties import Party
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.creatures import collection, editing
from engine.game.duels import starting
from engine.game.economy import releasing, trading
from engine.game.market import sales
from engine.game.players import deletion
from tests.support.deals import put_up, sale, trade
from tests.support.invariants import balances_equal_the_ledger, lineups_hold_own_creatures
from tests.support.playing import SERVER, enrol, export, give, message_ref, play_out

ADMIN = Who(SERVER, 99, "Admin")


@pytest.fixture
async def cast(game):
    """Three members with 100 coins, and the first one's legendary."""
    trio = [await enrol(game, each) for each in (1, 2, 3)]
    for each in trio:
        await members.grant_gifts(game, ADMIN, each, 1, coins=100)
    yield *trio, (await give(game, trio[0], "boitata", 40))[0]
    await balances_equal_the_ledger(game)
    await lineups_hold_own_creatures(game)


async def holds(game, who, creature):
    same = (each for each in await collection.suggest(game, who, "") if each.id == creature.id)
    return next((each for each in same if each.rolls == creature.rolls and each.level == creature.level), None)


async def coins(game, *people):
    return [(await export(game, each))["coins"] for each in people]


async def reverse(game, deal, **options):
    plan = (await reversing.preview(game, SERVER, deal, **options)).plan
    assert (await reversing.reverse(game, ADMIN, deal, plan.mark, **options)).done
    return plan


async def take(game, who, amount):
    await taking.take_coins(game, ADMIN, who, amount, (await taking.preview_coins(game, who, amount)).mark)


def hindrances(plan):
    return [(each.name, each.coins) for each in plan.obstacles]


async def test_two_admins_at_once_reverse_a_trade_once_though_the_prize_is_a_favourite_on_offer(game, cast):
    ana, bo, cy, prize = cast
    deal = await trade(game, ana, bo, prize, paid=10)
    onward = await trading.open_trade(game, bo, cy, "#2")
    await editing.set_favourite(game, bo, "#2")
    mark = (await reversing.preview(game, SERVER, deal)).plan.mark
    answers = await asyncio.gather(*(reversing.reverse(game, ADMIN, deal, mark) for _ in range(2)))
    assert sorted(each.done for each in answers) == [False, True]
    assert await holds(game, ana, prize)
    assert await coins(game, ana, bo) == [100, 100]
    assert not await trading.look(game, bo, onward.id)
    assert [each.note.key for each in (await audit.read_log(game, SERVER)).items].count("audit.reversed.trade") == 1
    lines = (await statement.read(game, ana)).items
    assert [(each.row.amount, each.other and each.other.name) for each in lines] == [
        (-10, bo.name),
        (10, bo.name),
        (100, None),
    ]


async def test_spent_coins_come_back_as_they_can_and_the_fee_once(game, cast):
    ana, bo, _, prize = cast
    deal = await sale(game, ana, bo, prize, 100)
    await take(game, ana, 160)
    assert hindrances(await reverse(game, deal)) == [("spent", 60)]
    assert await coins(game, ana, bo) == [0, 40]
    assert (await reversing.preview(game, SERVER, deal)).plan.is_empty
    await members.grant_gifts(game, ADMIN, ana, 2, coins=500)
    await reverse(game, deal)
    assert await coins(game, ana, bo) == [440, 100]
    assert (await reversing.preview(game, SERVER, deal)).deal.undone
    assert not (await sales.prices(game, ana)).sales


async def test_a_creature_that_moves_on_after_the_preview_is_taken_only_if_asked(game, cast):
    ana, bo, cy, prize = cast
    deal = await trade(game, ana, bo, prize)
    mark = (await reversing.preview(game, SERVER, deal)).plan.mark
    onward = await sale(game, bo, cy, await holds(game, bo, prize), 50)
    (_, plan), done = await reversing.reverse(game, ADMIN, deal, mark)
    assert (done, plan.is_empty, plan.obstacles[0].deal.id) == (False, True, onward)
    await put_up(game, cy, await holds(game, cy, prize), 999)
    assert (await reverse(game, deal, seize=True)).moves[0].listed
    assert await holds(game, ana, prize)
    assert not (await export(game, cy))["market"]["listings"]


async def test_a_released_creature_comes_back_and_no_other_reversal_copies_it(game, cast):
    ana, bo, cy, prize = cast
    first = await trade(game, ana, bo, prize)
    second = await trade(game, bo, cy, await holds(game, bo, prize))
    await releasing.release(game, cy, 2)
    await reverse(game, first)
    assert await holds(game, ana, prize)
    plan = (await reversing.preview(game, SERVER, second)).plan
    assert (plan.is_empty, hindrances(plan)) == (True, [("moved_on", 0)])


async def test_a_deleted_account_is_nameless_and_keeps_no_creature(game, cast):
    ana, bo, _, prize = cast
    deal = await trade(game, ana, bo, prize, coins=30)
    await deletion.delete(game, bo, (await deletion.preview(game, bo)).player_id)
    assert (await statement.read(game, ana)).items[0][1:] == (True, None)
    assert hindrances(await reverse(game, deal)) == [("no_payer", 30)]
    assert await holds(game, ana, prize)


async def test_a_battle_delays_it_and_being_the_last_creature_does_not(game, cast):
    ana, bo, _, prize = cast
    deal = await trade(game, ana, bo, prize)
    await releasing.release(game, bo, 1)
    live = await starting.ghost(game, bo, ana, message_ref(), "tempo")
    plan = (await reversing.preview(game, SERVER, deal)).plan
    assert (plan.is_empty, hindrances(plan)) == (True, [("fighting", 0)])
    await play_out(game, live)
    assert [each.name for each in (await reverse(game, deal)).emptied] == [bo.name]
    assert [each["species"] for each in (await export(game, bo))["creatures"]] == [game.pack.starters[0].id]


async def test_coins_are_taken_once_and_never_below_zero(game, cast):
    ana, *_ = cast
    mark = (await taking.preview_coins(game, ana, 30)).mark
    await asyncio.gather(*(taking.take_coins(game, ADMIN, ana, 30, mark) for _ in range(2)))
    assert await coins(game, ana) == [70]
    await take(game, ana, 1000)
    assert await coins(game, ana) == [0]


async def test_a_creature_is_moved_then_removed_and_another_server_reverses_nothing(game, cast):
    ana, bo, cy, prize = cast
    deal = await trade(game, ana, bo, prize)
    with pytest.raises(Refusal, match="no_such_deal"):
        await reversing.preview(game, SERVER + 1, deal)
    for owner, to in ((bo, cy), (cy, None)):
        assert await holds(game, owner, prize)
        mark = (await taking.preview_move(game, owner, prize.id, to)).mark
        assert (await taking.move_creature(game, ADMIN, owner, prize.id, to, mark)).done
        with pytest.raises(Refusal, match="no_longer_theirs"):
            await taking.move_creature(game, ADMIN, owner, prize.id, to, mark)


async def test_what_a_partial_reversal_returned_is_no_longer_a_gift(game, cast):
    ana, bo, _, prize = cast
    deal = await trade(game, ana, bo, prize, coins=100)
    await take(game, bo, 170)
    await reverse(game, deal)
    async with game.player_scope(bo) as scope:
        (found,) = (each for each in await patterns.find(scope, Party.of(scope)) if each.name == "got")
    assert found.coins == 70
