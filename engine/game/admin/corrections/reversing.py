"""Reversing a trade or a sale. Each part goes back once, and one that cannot yet may follow later."""

from typing import NamedTuple

from engine.game.admin.audit import record
from engine.game.admin.corrections import plans
from engine.game.admin.corrections.plans import Answer, Move, Obstacle, Payment, Plan
from engine.game.admin.records import deals
from engine.game.admin.records.deals import Deal, DealId
from engine.game.admin.records.parties import Party
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.economy.trading import Lot

DEALS_SEARCHED = 200
"""For the one by which a creature's new owner got it."""


class Reversal(NamedTuple):
    deal: Deal
    plan: Plan


async def preview(game: Game, server_id: int, deal_id: DealId, *, seize: bool = False) -> Reversal:
    """With `seize`, a creature that has moved on is taken from whoever has it."""
    async with game.scope(server_id) as scope:
        return await _plan(scope, deal_id, seize)


async def reverse(
    game: Game, admin: Who, deal_id: DealId, mark: str, channel_id: int = 0, reason: str = "", *, seize: bool = False
) -> Answer[Reversal]:
    async with game.scope(admin.server_id, write=True) as scope:
        deal, plan = reversal = await _plan(scope, deal_id, seize)
        if plan.is_empty or plan.mark != mark:
            return Answer(reversal, False)
        await plans.carry_out(
            scope, plan, deal_id.kind, f"reversal:{deal_id.kind}:{deal_id.id}", deal.channel_id or channel_id, reason
        )
        home = (each.lot.id for each in plan.obstacles if each.lot and each.name == "home")
        lots = sorted({*deal.returned_lots, *(each.lot.id for each in plan.moves), *home})
        coins = plan.payment.coins + plan.payment.fee if plan.payment else 0
        table = deals.TABLES[deal_id.kind]
        returned = {"returned_lots": " ".join(map(str, lots)), "returned_coins": deal.returned_coins + coins}
        await scope.tx.update(table, table.c.id == deal_id.id, **returned)
        target = plan.parties[0].who(scope)
        await record(
            scope, admin, f"reversed.{deal_id.kind}", target, id=deal_id.id, count=len(plan.moves), coins=coins
        )
        return Answer(reversal, True)


async def _plan(scope: Scope, deal_id: DealId, seize: bool) -> Reversal:
    if not (found := await deals.read(scope, [deal_id])):
        raise Refusal("no_such_deal")
    deal, plan = found[0], Plan()
    for side, other in (deal.sides, deal.sides[::-1]):
        for lot in side.lots:
            if lot.id not in deal.returned_lots:
                await _plan_return(scope, plan, lot, side.party, other.party, seize)
    await _plan_repayment(scope, plan, deal)
    return Reversal(deal, await plans.seal(scope, plan))


async def _plan_return(
    scope: Scope, plan: Plan, lot: Lot, giver: Party | None, taker: Party | None, seize: bool
) -> None:
    move = await plans.whereabouts(scope, lot.id, giver) or Move(lot, None, giver)
    if not giver:
        plan.obstacles.append(Obstacle("no_giver", None, lot))
    elif move.lot.species not in scope.pack.species:
        plan.obstacles.append(Obstacle("no_species", giver, lot))
    elif move.holder == giver:
        plan.obstacles.append(Obstacle("home", giver, move.lot))
    elif move.holder and move.holder != taker and not seize:
        later = await _brought(scope, move.holder, lot.id)
        plan.obstacles.append(Obstacle("moved_on", move.holder, move.lot, deal=later))
    else:
        await plans.add_move(scope, plan, move)


async def _brought(scope: Scope, holder: Party, creature_id: int) -> Deal | None:
    """The latest deal by which they got it, if reversing that would send it back."""
    for deal in await deals.latest(scope, holder.id, DEALS_SEARCHED):
        giver = deal.seen_by(holder.id)[1]
        if any(lot.id == creature_id for lot in giver.lots):
            return deal if giver.party and creature_id not in deal.returned_lots else None
    return None


async def _plan_repayment(scope: Scope, plan: Plan, deal: Deal) -> None:
    """A seller pays back what they got. The game adds the fee that it kept, with the first coins that go back."""
    if not (owed := abs(deal.net_coins) - deal.returned_coins):
        return
    payee, payer = (side.party for side in (deal.sides if deal.net_coins > 0 else deal.sides[::-1]))
    if not payee:
        plan.obstacles.append(Obstacle("no_payee", None, coins=owed))
        return
    fee = 0 if deal.returned_coins else deal.fee
    coins = min(owed - fee, (await scope.for_player_id(payer.id)).player.coins if payer else 0)
    if coins + fee:
        plan.payment = Payment(payer, payee, coins, fee)
    if short := owed - fee - coins:
        plan.obstacles.append(Obstacle("spent" if payer else "no_payer", payer, coins=short))
