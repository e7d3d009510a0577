from engine.game.admin.corrections import reversing
from engine.game.admin.records import deals
from engine.game.core.context import Who
from tests.support.invariants import balances_equal_the_ledger, lineups_hold_own_creatures
from tests.support.release import RELEASE_CBF52CD


async def test_a_trade_and_a_sale_of_the_last_release_can_be_reversed(cbf52cd_game):
    game = cbf52cd_game
    for kind, finished in (("trade", "trades WHERE done_at"), ("sale", "past_listings WHERE sold")):
        ((server, number),) = RELEASE_CBF52CD.query(f"SELECT server_id, id FROM {finished} ORDER BY id DESC LIMIT 1")
        deal_id = deals.DealId(kind, number)
        deal, plan = await reversing.preview(game, server, deal_id)
        assert all(side.party for side in deal.sides)
        assert (await reversing.reverse(game, Who(server, 9, "Admin"), deal_id, plan.mark)).done
        assert (await reversing.preview(game, server, deal_id)).deal.touched
    await balances_equal_the_ledger(game)
    await lineups_hold_own_creatures(game)
