"""The only way for a member to pass coins or a creature to another. A new Discord account may receive, but not give."""

from engine.game.core.account_age import created_at
from engine.game.core.context import DAY_MS, PlayerScope
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.creatures.ownership import Creature
from engine.game.economy import wallet


def too_new_until(scope: PlayerScope) -> int | None:
    """None once they may give."""
    days = scope.rules.social.new_account_days
    until = created_at(scope.player.user_id) + days * DAY_MS
    return until if days and until > scope.now else None


def require_may_give(scope: PlayerScope) -> None:
    """Also call it before a member builds an offer that could not go through."""
    if until := too_new_until(scope):
        raise Refusal("too_new", name=scope.player.name, count=scope.rules.social.new_account_days, when=until)


async def pass_coins(giver: PlayerScope, taker: PlayerScope, coins: int, key: str, paid: str, received: str) -> None:
    """`paid` and `received` are the reasons in their ledgers."""
    require_may_give(giver)
    await wallet.move_coins(giver, -coins, paid, f"{key}:paid")
    await wallet.move_coins(taker, coins, received, f"{key}:received")


async def pass_creature(giver: PlayerScope, taker: PlayerScope, creature_id: int) -> Creature | None:
    """None if it is not the giver's to part with."""
    require_may_give(giver)
    return await ownership.hand_over(giver, taker, creature_id)
