"""What a ladder battle is worth, and how it is paid. The arithmetic is that of duel ratings."""

from typing import NamedTuple

from sqlalchemy import select

from engine.combat.kernel import Battle
from engine.game.battles.store import result_for
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.duels.kinds import InFormat
from engine.game.rankings import transfers
from engine.game.rankings.boards import ladder_board
from engine.game.rankings.rating_math import Transfer
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.opponents import LadderFightRow, ladder_fights, ladder_offers


class Stakes(NamedTuple):
    gain: int
    loss: int


async def stakes(scope: Scope, format_key: str, attacker_id: int, defender_id: int) -> Stakes:
    key = board_key(scope, format_key)
    won = await transfers.for_win(scope.tx, key, attacker_id, defender_id)
    lost = await transfers.for_win(scope.tx, key, defender_id, attacker_id)
    return Stakes(won.points, lost.points)


def board_key(scope: Scope, format_key: str) -> BoardKey:
    return BoardKey(scope.server.id, ladder_board(format_key), scope.server.season)


class LadderDuel(InFormat):
    """Against a member's defence team, for the stakes that stood when it began, unless a limit was met since."""

    id = "ladder"

    fight_id: int
    gain: int
    loss: int

    def policy_of(self, seat: int) -> str | None:
        return "skilled" if seat else None

    async def begun(self, scope: Scope, record: BattleRecord) -> None:
        await scope.tx.update(ladder_fights, ladder_fights.c.id == self.fight_id, battle_id=record.id)

    async def score(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        tx, outcome = scope.tx, battle.finish()
        if not (fight := await tx.first(LadderFightRow, select(ladder_fights).filter_by(id=self.fight_id))):
            return [note("format.deleted_meanwhile")]
        key, pair = board_key(scope, self.format_key), (fight.attacker_id, fight.defender_id)
        result, moved = result_for(0, outcome), Transfer(0)
        if result != "draw":
            moved = await transfers.for_win(tx, key, *(pair if result == "win" else pair[::-1]))
        if moved.points:
            moved = moved._replace(points=self.gain if result == "win" else self.loss)
        points = moved.points if result == "win" else -moved.points
        await tx.update(
            ladder_fights, ladder_fights.c.id == fight.id, result=result, points=points, season=scope.server.season
        )
        offered = ladder_offers.c.player_id == fight.attacker_id, ladder_offers.c.format_key == self.format_key
        await tx.delete(ladder_offers, *offered)
        notes = []
        for seat, sides in enumerate((pair, pair[::-1])):
            if sides[0]:
                own = result_for(seat, outcome)
                paid = await transfers.pay(scope, key, sides, own, moved, transfers.was_fought(outcome, own), 0)
                notes.append(note("ladder.result", seat=seat, score=paid.score, change=paid.change))
        return notes

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        returned = await scope.tx.delete(ladder_fights, ladder_fights.c.id == self.fight_id)
        return [note("ladder.try_back")] if returned else []
