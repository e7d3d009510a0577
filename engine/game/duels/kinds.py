"""The kinds of duel."""

from engine.combat.kernel import Battle
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleKind, BattleRecord
from engine.game.core.messages import Note
from engine.game.duels import ratings


class Duel(BattleKind):
    """Between two members."""

    id = "duel"
    is_duel = True

    rated: bool

    @property
    def label(self) -> str:
        return "rated" if self.rated else self.id

    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        return await ratings.rate(scope, record, battle.finish()) if self.rated else []

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        if self.rated:
            await ratings.return_turn(scope, [each.player_id for each in record.participants if each.player_id])
        return []


class Practice(BattleKind):
    """Against the computer."""

    id = "practice"
    is_duel = True

    pilot: str

    def policy_of(self, seat: int) -> str | None:
        return self.pilot if seat else None


class Ghost(BattleKind):
    """Against an absent member's standing orders."""

    id = "ghost"
    is_duel = True
