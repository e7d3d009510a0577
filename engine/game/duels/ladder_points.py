"""What a ladder battle is worth, and how it is paid.

Points only move from one member to the other, so trading wins lifts nobody. Each win by which one of a pair leads the
other halves the next, whoever attacks, so a weak or willing opponent is soon worth nothing.
"""

from typing import NamedTuple

from sqlalchemy import case, func, select

from engine.combat.kernel import Battle
from engine.game.battles.store import result_for
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.duels.kinds import InFormat
from engine.game.duels.ratings import TALLY
from engine.game.rankings.boards import ladder_board
from engine.game.rankings.score_counts import BoardKey, put_score
from engine.storage.opponent_tables import LadderFightRow, ladder_fights, ladder_offers
from engine.storage.rows import ScoreRow
from engine.storage.tables import scores

START, MOST_POINTS, TENFOLD_GAP = 1000, 32, 400


class Stakes(NamedTuple):
    gain: int
    loss: int


def stakes(own: int, theirs: int, lead: int) -> Stakes:
    """Elo's, scaled by the lead. Losing a step of a lead weighs as much as winning it did."""
    expected = 1 / (1 + 10 ** ((theirs - own) / TENFOLD_GAP))
    up, down = (MOST_POINTS * 0.5 ** min(abs(lead), abs(lead + step)) for step in (1, -1))
    return Stakes(round(up * (1 - expected)), round(down * expected))


def board_key(scope: Scope, format_key: str) -> BoardKey:
    return BoardKey(scope.server.id, ladder_board(format_key), scope.server.season)


async def standing(scope: Scope, format_key: str, player_id: int) -> ScoreRow | None:
    theirs = select(scores).filter_by(player_id=player_id, **board_key(scope, format_key)._asdict())
    return await scope.tx.first(ScoreRow, theirs)


async def lead_over(scope: Scope, format_key: str, player_id: int, other_id: int) -> int:
    """Wins less losses between the two this season, in attack and in defence."""
    net = select(func.sum(case({"win": 1, "loss": -1}, value=ladder_fights.c.result, else_=0)))
    net = net.select_from(ladder_fights).filter_by(format_key=format_key, season=scope.server.season)
    attacking = await scope.tx.value(net.filter_by(attacker_id=player_id, defender_id=other_id))
    defending = await scope.tx.value(net.filter_by(attacker_id=other_id, defender_id=player_id))
    return int(attacking or 0) - int(defending or 0)


class LadderDuel(InFormat):
    """Against a member's defence team, for the stakes that stood when it began."""

    id = "ladder"

    fight_id: int
    gain: int
    loss: int

    def policy_of(self, seat: int) -> str | None:
        return "skilled" if seat else None

    async def begun(self, scope: Scope, record: BattleRecord) -> None:
        await scope.tx.update(ladder_fights, ladder_fights.c.id == self.fight_id, battle_id=record.id)

    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        tx, outcome = scope.tx, battle.finish()
        if not (fight := await tx.first(LadderFightRow, select(ladder_fights).filter_by(id=self.fight_id))):
            return [note("format.deleted_meanwhile")]
        result = result_for(0, outcome)
        points = {"win": self.gain, "loss": -self.loss, "draw": 0}[result]
        await tx.update(
            ladder_fights, ladder_fights.c.id == fight.id, result=result, points=points, season=scope.server.season
        )
        offered = ladder_offers.c.player_id == fight.attacker_id, ladder_offers.c.format_key == self.format_key
        await tx.delete(ladder_offers, *offered)
        notes = []
        for seat, (player_id, change) in enumerate(((fight.attacker_id, points), (fight.defender_id, -points))):
            if player_id:
                score = await self._pay(scope, player_id, change, TALLY[result_for(seat, outcome)])
                notes.append(note("ladder.result", seat=seat, score=score, change=change))
        return notes

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        returned = await scope.tx.delete(ladder_fights, ladder_fights.c.id == self.fight_id)
        return [note("ladder.try_back")] if returned else []

    async def _pay(self, scope: Scope, player_id: int, change: int, tally: str) -> int:
        row = await standing(scope, self.format_key, player_id)
        score, counted = (row.score if row else START) + change, {tally: getattr(row, tally, 0) + 1}
        key = board_key(scope, self.format_key)
        await put_score(scope.tx, key, player_id, row.score if row else None, score, **counted)
        return score
