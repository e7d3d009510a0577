"""Duel ratings, one for each format and season. `rating_math` has the arithmetic."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from engine.combat.interface import Outcome
from engine.game.battles.store import result_for
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.core.probation import probation_ends
from engine.game.rankings import places, transfers
from engine.game.rankings.duel_tallies import count_duel
from engine.game.rankings.rating_math import FOUGHT_SECONDS, LONGEST_LEAD, Transfer
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.players import claims

_TELLING_GAP = 50
"""From this difference in rating, a result says who was expected to win."""
_TURNS = select(func.count()).where(
    claims.c.player_id == bindparam("holder"), claims.c.key.startswith(bindparam("prefix"))
)


async def rate(
    scope: Scope, board: str, record: BattleRecord, outcome: Outcome, *, after_a_game: bool = False
) -> list[Note]:
    """Returns both changes, and then whatever explains them."""
    key = BoardKey(scope.server.id, board, _season_now(scope))
    pair = [each.player_id for each in record.participants]
    results = [result_for(record.side_of(seat), outcome) for seat in (0, 1)]
    fought = [transfers.was_fought(outcome, each, after_a_game=after_a_game) for each in results]
    if any(fought):
        await places.count_day(scope, key)
    winner, moved = int(results[1] == "win"), Transfer(0)
    if "win" in results:
        moved = await transfers.for_win(scope.tx, key, pair[winner], pair[1 - winner], fought=fought[winner])
    changes, wanting, before = [], [], []
    for seat, sides in enumerate((pair, pair[::-1])):
        paid = await transfers.pay(scope, key, sides, results[seat], moved, fought[seat], places.DUELS_TO_PLACE)
        before.append(paid.score - paid.change)
        changes.append(note("rating.changed", seat=seat, before=before[seat], score=paid.score, change=paid.change))
        if paid.duels_missing:
            wanting.append(note("rating.needs", seat=seat, count=paid.duels_missing))
    await count_duel(scope, key, record, outcome)
    if moved.limit:
        changes.append(note(f"rating.free.{moved.limit}", seat=winner, lead=LONGEST_LEAD, seconds=FOUGHT_SECONDS))
    elif moved.points and abs(gap := before[winner] - before[1 - winner]) >= _TELLING_GAP:
        changes.append(note("rating.favourite" if gap > 0 else "rating.upset", seat=winner, gap=abs(gap)))
    if wanting and not all(fought):
        wanting.append(note("rating.given_up", seconds=FOUGHT_SECONDS))
    return changes + wanting


def _season_now(scope: Scope) -> int:
    """A season is over at its time, however late its alarm rings."""
    ends_at = scope.server.season_ends_at
    return scope.server.season + (ends_at is not None and scope.now >= ends_at)


async def why_unrated(first: PlayerScope, second: PlayerScope) -> Note | None:
    """None if a pair may play another rated duel today, in any format."""
    if until := await probation_ends(first, second):
        return note("duel.on_probation", when=until)
    if await _next_turn(first, second):
        return None
    return note("duel.capped", count=first.rules.battle.rated_per_pair, when=(first.day + 1) * DAY_MS)


async def take_turn(first: PlayerScope, second: PlayerScope) -> bool:
    claim = None if await probation_ends(first, second) else await _next_turn(first, second)
    return claim is not None and await first.tx.insert_new(claims, **claim)


async def return_turn(scope: Scope, pair: Sequence[int]) -> None:
    holder, prefix, used = await _turns_used(scope, pair)
    await scope.tx.delete(claims, claims.c.player_id == holder, claims.c.key == f"{prefix}{used - 1}")


async def _next_turn(first: PlayerScope, second: PlayerScope) -> dict[str, object] | None:
    holder, prefix, used = await _turns_used(first, (first.player.id, second.player.id))
    return {"player_id": holder, "key": f"{prefix}{used}"} if used < first.rules.battle.rated_per_pair else None


async def _turns_used(scope: Scope, pair: Sequence[int]) -> tuple[int, str, int]:
    holder, other = sorted(pair)
    prefix = f"rated:{scope.day}:{other}:"
    return holder, prefix, await scope.tx.value(_TURNS, holder=holder, prefix=prefix)
