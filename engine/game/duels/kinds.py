"""The kinds of duel."""

from engine.combat.kernel import Battle
from engine.game.core import activity
from engine.game.core.context import Scope
from engine.game.core.duel_formats import duel_board, format_with_key
from engine.game.core.live_battles import BattleKind, BattleRecord
from engine.game.core.messages import Note, note
from engine.game.duels import duel_xp, ratings


class InFormat(BattleKind):
    """Any duel. One stored before there were formats names none: its ruleset was its format."""

    is_duel = True

    format_key: str = ""
    format_name: str = ""
    """As it was then."""

    def format_played(self, ruleset: str) -> str:
        return self.format_key or ruleset

    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        if record.steered:
            await activity.count_duel(scope, self.format_played(record.setup.ruleset))
        return [*await self.score(scope, record, battle), *await duel_xp.pay(scope, record, battle.finish())]

    async def score(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        """Move whatever it was fought for: ratings, points or a match."""
        return []


class Duel(InFormat):
    """Between two members."""

    id = "duel"

    rated: bool

    @property
    def label(self) -> str:
        return "rated" if self.rated else self.id

    async def score(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        if not self.rated:
            return []
        key = self.format_played(record.setup.ruleset)
        if not format_with_key(scope, key):
            return [note("format.deleted_meanwhile"), *await self.refund(scope, record)]
        return await ratings.rate(scope, duel_board(key), record, battle.finish())

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        if self.rated:
            await ratings.return_turn(scope, [each.player_id for each in record.participants if each.player_id])
        return []


class Practice(InFormat):
    """Against the computer."""

    id = "practice"

    pilot: str

    def policy_of(self, seat: int) -> str | None:
        return self.pilot if seat else None


class Ghost(InFormat):
    """Against an absent member's standing orders."""

    id = "ghost"
