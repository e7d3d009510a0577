"""Moving or removing one creature, and taking coins."""

from engine.game.admin.audit import record
from engine.game.admin.corrections import plans
from engine.game.admin.corrections.plans import Answer, Obstacle, Payment, Plan
from engine.game.admin.records.parties import Party, scope_of
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal

MAX_TAKEN = 10**12 - 1
CAUSE = "admin"


async def preview_move(game: Game, member: Who, creature_id: int, to: Who | None) -> Plan:
    """To nobody, it is removed."""
    async with game.scope(member.server_id) as scope:
        return await _plan_move(scope, member, creature_id, to)


async def move_creature(
    game: Game,
    admin: Who,
    member: Who,
    creature_id: int,
    to: Who | None,
    mark: str,
    channel_id: int = 0,
    reason: str = "",
) -> Answer[Plan]:
    async with game.scope(admin.server_id, write=True) as scope:
        plan = await _plan_move(scope, member, creature_id, to)
        if plan.is_empty or plan.mark != mark:
            return Answer(plan, False)
        await plans.carry_out(scope, plan, CAUSE, "", channel_id, reason)
        lot = plan.moves[0].lot
        for party, action in zip(plan.parties, ("moved_from", "moved_to") if to else ("removed",), strict=True):
            await record(scope, admin, f"corrected.{action}", party.who(scope), species=lot.species, level=lot.level)
        return Answer(plan, True)


async def preview_coins(game: Game, member: Who, coins: int) -> Plan:
    async with game.scope(member.server_id) as scope:
        return await _plan_coins(scope, member, coins)


async def take_coins(
    game: Game, admin: Who, member: Who, coins: int, mark: str, channel_id: int = 0, reason: str = ""
) -> Answer[Plan]:
    async with game.scope(admin.server_id, write=True) as scope:
        plan = await _plan_coins(scope, member, coins)
        if not plan.payment or plan.mark != mark:
            return Answer(plan, False)
        await plans.carry_out(scope, plan, CAUSE, "taken", channel_id, reason)
        await record(scope, admin, "corrected.taken", plan.parties[0].who(scope), count=plan.payment.coins)
        return Answer(plan, True)


async def _plan_move(scope: Scope, member: Who, creature_id: int, to: Who | None) -> Plan:
    owner, taker = Party.of(await scope_of(scope, member)), Party.of(await scope_of(scope, to)) if to else None
    if taker == owner:
        raise Refusal("already_theirs", name=owner.name)
    move, plan = await plans.whereabouts(scope, creature_id, taker), Plan()
    if not move or move.holder != owner:
        raise Refusal("no_longer_theirs", name=owner.name)
    await plans.add_move(scope, plan, move)
    return await plans.seal(scope, plan)


async def _plan_coins(scope: Scope, member: Who, coins: int) -> Plan:
    if not 1 <= coins <= MAX_TAKEN:
        raise Refusal("not_in_range", query=str(coins), lowest=1, highest=MAX_TAKEN)
    own = await scope_of(scope, member)
    party, held = Party.of(own), own.player.coins
    plan = Plan(payment=Payment(party, None, min(coins, held)) if held else None)
    if held < coins:
        plan.obstacles.append(Obstacle("has_only", party, coins=held))
    return await plans.seal(scope, plan)
