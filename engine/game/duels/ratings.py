"""Duel ratings, one for each ruleset and season."""

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import select

from engine.combat.interface import Outcome
from engine.game.battles.store import result_for
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.tables import scores

_MODEL = PlackettLuce()
_TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}


def duel_board(ruleset: str) -> str:
    return f"duel:{ruleset}"


def shown(rating: PlackettLuceRating) -> int:
    """The cautious estimate of skill, on a scale that starts at 1,000."""
    return round(1000 + 40 * rating.ordinal())


async def rate(scope: Scope, record: BattleRecord, outcome: Outcome) -> list[Note]:
    key = BoardKey(scope.server.id, duel_board(record.setup.ruleset), scope.server.season)
    ranked = select(scores).filter_by(**key._asdict())
    rows = [await scope.tx.first(ranked.filter_by(player_id=seat.player_id)) for seat in record.seats]
    before = [_MODEL.rating(row.mu, row.sigma) if row else _MODEL.rating() for row in rows]
    old_scores = [shown(rating) for rating in before]
    ranks = [float(outcome.winner == 1 - seat) for seat in (0, 1)]
    after = _MODEL.rate([[rating] for rating in before], ranks=ranks)
    notes = []
    for number, (seat, row, (rating,)) in enumerate(zip(record.seats, rows, after, strict=True)):
        tally, score = _TALLY[result_for(number, outcome)], shown(rating)
        values = {"mu": rating.mu, "sigma": rating.sigma, tally: getattr(row, tally, 0) + 1}
        assert seat.player_id is not None
        await put_score(scope.tx, key, seat.player_id, row.score if row else None, score, **values)
        notes.append(note("result.rating", seat=number, score=score, change=score - old_scores[number]))
    return notes
