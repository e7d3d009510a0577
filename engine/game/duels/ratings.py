"""Duel ratings, one for each format and season."""

from collections.abc import Sequence

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import select

from engine.combat.interface import Outcome
from engine.game.battles.store import result_for
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.core.probation import probation_ends
from engine.game.rankings.duel_tallies import count_duel
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.rows import ScoreRow
from engine.storage.tables import claims, scores

_MODEL = PlackettLuce()
_TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}


def shown(rating: PlackettLuceRating) -> int:
    """The cautious estimate of skill, on a scale that starts at 1,000."""
    return round(1000 + 40 * rating.ordinal())


async def rate(scope: Scope, board: str, record: BattleRecord, outcome: Outcome) -> list[Note]:
    key = BoardKey(scope.server.id, board, scope.server.season)
    ranked = select(scores).filter_by(**key._asdict())
    rows = [await scope.tx.first(ScoreRow, ranked.filter_by(player_id=seat.player_id)) for seat in record.participants]
    before = [_MODEL.rating(row.mu, row.sigma) if row else _MODEL.rating() for row in rows]
    old_scores = [shown(rating) for rating in before]
    ranks = [float(outcome.winner == 1 - seat.side) for seat in record.setup.seats]
    after = _MODEL.rate([[rating] for rating in before], ranks=ranks)
    notes = []
    for number, (seat, row, (rating,)) in enumerate(zip(record.participants, rows, after, strict=True)):
        tally, score = _TALLY[result_for(record.side_of(number), outcome)], shown(rating)
        values = {"mu": rating.mu, "sigma": rating.sigma, tally: getattr(row, tally, 0) + 1}
        assert seat.player_id is not None
        await put_score(scope.tx, key, seat.player_id, row.score if row else None, score, **values)
        notes.append(note("result.rating", seat=number, score=score, change=score - old_scores[number]))
    await count_duel(scope, key, record, outcome)
    return notes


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
    return holder, prefix, await scope.tx.count(claims, claims.c.player_id == holder, claims.c.key.startswith(prefix))
