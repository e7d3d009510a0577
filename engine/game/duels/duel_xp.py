"""Experience from duels, for the first few that a member fights each day."""

from engine.combat.interface import Outcome
from engine.combat.kernel import FORFEIT
from engine.game.core.carryovers import carried
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.creatures import growth
from engine.game.creatures.ownership import lineup
from engine.game.rankings.rating_math import FOUGHT_SECONDS
from engine.storage.tables.players import claims

PREFIX = "duel_xp:"
WILD_WINS = 2
"""What a duel is worth to its winner. Anyone else gets one."""


def key_of(day: int) -> str:
    return f"{PREFIX}{day}"


async def paid_today(scope: PlayerScope) -> int:
    """How many duels."""
    key = key_of(scope.day)
    paid = await scope.tx.count(claims, claims.c.player_id == scope.player.id, claims.c.key.startswith(f"{key}:"))
    return paid + await carried(scope, key)


async def pay(scope: Scope, record: BattleRecord, outcome: Outcome) -> list[Note]:
    """To each member who was there. A duel given up at once pays nobody, and is not one of the day's."""
    if not scope.rules.rewards.xp_duels_a_day or (outcome.reason == FORFEIT and outcome.at < 1000 * FOUGHT_SECONDS):
        return []
    notes = []
    for seat in record.steered:
        if player_id := record.participants[seat].player_id:
            earned = await _pay(await scope.for_player_id(player_id), record.id, outcome.winner == record.side_of(seat))
            notes += [Note(each.key, each.values | {"earner": seat}) for each in earned]
    return notes


async def _pay(scope: PlayerScope, battle_id: int, won: bool) -> list[Note]:
    """The team in use is trained, whoever fought. Its own level sets the pay, as in the wild, and not the duel's."""
    limit, paid, today = scope.rules.rewards.xp_duels_a_day, await paid_today(scope), f"{key_of(scope.day)}:"
    if paid >= limit:
        return [note("duel.xp.spent", count=limit, when=(scope.day + 1) * DAY_MS)]
    earlier = claims.c.key.startswith(PREFIX) & ~claims.c.key.startswith(today)
    await scope.tx.delete(claims, claims.c.player_id == scope.player.id, earlier)
    await scope.claim(f"{today}{battle_id}")
    team = await lineup(scope)
    xp = growth.xp_for([max(each.level for each in team)] * (WILD_WINS if won else 1))
    gained, *grown = await growth.train(scope, [each.id for each in team], xp)
    return [note("duel.xp.earned", xp=gained.values["xp"], number=paid + 1, limit=limit), *grown]
