"""What letting creatures go pays: the same one at a time as in a tidy, and only so much a day."""

from typing import NamedTuple

from sqlalchemy import func, select

from engine.game.core.carryovers import carried
from engine.game.core.context import DAY_MS, Game, PlayerScope, Who
from engine.game.creatures import editing
from engine.game.creatures.ownership import Creature, lineup
from engine.game.economy import wallet
from engine.storage.tables.creatures import creatures, lineups
from engine.storage.tables.opponents import ladder_teams
from engine.storage.tables.players import ledger

REASON = "release"


class Pay(NamedTuple):
    coins: int
    daily_limit: int | None
    """Only if it has cut `coins`."""


class Parting(NamedTuple):
    """What a member should know before letting a creature go."""

    creature: Creature
    pay: Pay
    place: int | None
    """In the team, from 1."""
    fielded: bool
    kin: int
    """How many others of its species they own."""


def key_of(day: int) -> str:
    return f"released:{day}"


async def paid_today(scope: PlayerScope) -> int:
    midnight = scope.day * DAY_MS
    today = select(func.sum(ledger.c.amount)).where(ledger.c.at.between(midnight, midnight + DAY_MS - 1))
    paid = int(await scope.tx.value(today.filter_by(player_id=scope.player.id, reason=REASON)) or 0)
    return paid + await carried(scope, key_of(scope.day))


async def quote(scope: PlayerScope, count: int) -> Pay:
    rewards, paid = scope.rules.rewards, await paid_today(scope)
    worth, left = count * rewards.release_coins, max(0, rewards.release_coins_a_day - paid)
    return Pay(worth, None) if worth <= left else Pay(left, rewards.release_coins_a_day)


async def pay(scope: PlayerScope, count: int, key: str) -> Pay:
    due = await quote(scope, count)
    if due.coins:
        await wallet.move_coins(scope, due.coins, REASON, key)
    return due


async def is_fielded(scope: PlayerScope, creature: Creature) -> bool:
    """Whether it is in the team, a line-up or a ladder's defence."""
    for table in (lineups, ladder_teams):
        if await scope.tx.count(table, table.c.player_id == scope.player.id, table.c.creature_id == creature.id):
            return True
    return False


async def check_release(game: Game, who: Who, query: str) -> Parting:
    async with game.player_scope(who) as scope:
        creature, team = await editing.releasable(scope, query), await lineup(scope)
        place = team.index(creature) + 1 if creature in team else None
        kind = creatures.c.player_id == scope.player.id, creatures.c.species == creature.species.id
        kin = await scope.tx.count(creatures, *kind) - 1
        return Parting(creature, await quote(scope, 1), place, await is_fielded(scope, creature), kin)


async def release(game: Game, who: Who, number: int) -> tuple[Creature, Pay]:
    async with game.player_scope(who, write=True) as scope:
        return await editing.let_go(scope, number), await pay(scope, 1, f"release:{number}")
