"""Duel ratings, one for each format and season. `rating_math` has the arithmetic."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from engine.combat.interface import Outcome
from engine.game.battles.store import result_for
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.core.probation import probation_ends
from engine.game.rankings import idle_ratings, rating_math
from engine.game.rankings.duel_tallies import count_duel
from engine.game.rankings.rating_history import rivals_of
from engine.game.rankings.rating_math import FROM_ONE_OPPONENT, OPPONENTS_TO_SETTLE, Duellist, Rival
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.rating_tables import rating_changes
from engine.storage.rows import ScoreRow
from engine.storage.tables import claims, scores

TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}
"""The column of `scores` that counts each result."""
_WORTH = {"win": 1, "loss": 0, "draw": 0.5}
_TELLING_GAP = 50
"""From this difference in rating, a result says who was expected to win."""
_TURNS = select(func.count()).where(
    claims.c.player_id == bindparam("holder"), claims.c.key.startswith(bindparam("prefix"))
)


async def rate(scope: Scope, board: str, record: BattleRecord, outcome: Outcome) -> list[Note]:
    """Returns both changes, and then whatever explains them."""
    tx, key = scope.tx, BoardKey(scope.server.id, board, scope.server.season)
    pair = [each.player_id for each in record.participants if each.player_id]
    ranked = select(scores).filter_by(**key._asdict())
    rows = [await tx.first(ScoreRow, ranked.filter_by(player_id=each)) for each in pair]
    histories = [await rivals_of(tx, key, each) for each in pair]
    before = [idle_ratings.rating_of(row) for row in rows]
    duellists = []
    for rating, history, opponent, opposing in zip(before, histories, pair[::-1], rows[::-1], strict=True):
        rival = history.pop(opponent, Rival(provisional=opposing is None or opposing.provisional))
        duellists.append(Duellist(rating, rival, [*history.values()]))
    results = [result_for(record.side_of(seat), outcome) for seat in (0, 1)]
    changes, reasons, unsettled = [], [], False
    for seat, (points, limit) in enumerate(rating_math.changes(duellists[0], duellists[1], _WORTH[results[0]])):
        row, result, others, other = rows[seat], results[seat], duellists[seat].others, 1 - seat
        score, tally = before[seat] + points, TALLY[result]
        provisional = (row is None or row.provisional) and len(others) + 1 < OPPONENTS_TO_SETTLE
        values = {tally: getattr(row, tally, 0) + 1, "idle_at": scope.now + idle_ratings.IDLE_MS, "kept_rating": None}
        await put_score(tx, key, pair[seat], row.score if row else None, score, provisional=provisional, **values)
        step = {"opponent_id": pair[other], "won": result == "win", "change": points, "rating": score, "at": scope.now}
        await tx.insert_all(rating_changes, [{"player_id": pair[seat], **key._asdict(), **step}])

        unsettled |= provisional
        line = "rating.changed_provisional" if provisional else "rating.changed"
        changes.append(note(line, seat=seat, before=before[seat], score=score, change=points))
        if limit:
            reasons.append(note(f"rating.limit.{limit}", seat=seat, most=FROM_ONE_OPPONENT))
        elif result == "win" and abs(gap := before[seat] - before[other]) >= _TELLING_GAP:
            reasons.append(note("rating.favourite" if gap > 0 else "rating.upset", seat=seat, gap=abs(gap)))
        if row and row.kept_rating is not None:
            reasons.append(note("rating.back", seat=seat))
    await count_duel(scope, key, record, outcome)
    await idle_ratings.watch(scope)
    if unsettled:
        reasons.append(note("rating.provisional_note", count=OPPONENTS_TO_SETTLE))
    return changes + reasons


async def why_unrated(first: PlayerScope, second: PlayerScope) -> Note | None:
    """None if a pair may play another rated duel today, in any format."""
    if until := await probation_ends(first, second):
        return note("duel.on_probation", when=until)
    if await _next_turn(first, second):
        return None
    return note("duel.capped", count=first.rules.battle.rated_per_pair, when=(first.day + 1) * DAY_MS)


async def take_turn(first: PlayerScope, second: PlayerScope) -> bool:
    claim = await _next_turn(first, second)
    return claim is not None and await first.tx.insert_new(claims, **claim)


async def return_turn(scope: Scope, pair: Sequence[int]) -> None:
    holder, prefix, used = await _turns_used(scope, pair)
    await scope.tx.delete(claims, claims.c.player_id == holder, claims.c.key == f"{prefix}{used - 1}")


async def _next_turn(first: PlayerScope, second: PlayerScope) -> dict[str, object] | None:
    if await probation_ends(first, second):
        return None
    holder, prefix, used = await _turns_used(first, (first.player.id, second.player.id))
    return {"player_id": holder, "key": f"{prefix}{used}"} if used < first.rules.battle.rated_per_pair else None


async def _turns_used(scope: Scope, pair: Sequence[int]) -> tuple[int, str, int]:
    holder, other = sorted(pair)
    prefix = f"rated:{scope.day}:{other}:"
    return holder, prefix, await scope.tx.value(_TURNS, holder=holder, prefix=prefix)
