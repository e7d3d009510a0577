"""A raid under way."""

from engine.combat.kernel import Battle
from engine.game.core.context import Scope
from engine.game.core.live_battles import BattleKind, BattleRecord
from engine.game.core.messages import Note, note
from engine.game.core.weeks import week_of
from engine.game.raids import rewards
from engine.game.rankings.best_scores import best_score, record_best
from engine.game.rankings.boards import RAID_BOARD, raid_score
from engine.storage.tables.battles import seats


class Raid(BattleKind):
    id = "raid"
    is_public = True

    week: int
    """That of its lobby. It counts for that week, whenever it ends."""
    terms: rewards.Terms
    policies: list[str | None]
    """By seat."""

    def policy_of(self, seat: int) -> str | None:
        return self.policies[seat]

    async def settle(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        """Each note names the seat that it is for. None holds a nickname, because the report outlasts an account."""
        outcome, notes = battle.finish(), []
        await scope.tx.update(seats, seats.c.battle_id == record.id, seats.c.seat.in_(battle.left), result="loss")
        for seat in record.steered if outcome.winner == 0 else ():
            if seat in battle.left:
                continue
            own = await scope.for_player_id(record.participants[seat].player_id or 0)
            earned, score = await rewards.pay(own, self.week, self.terms), raid_score(outcome.at)
            if self.week != week_of(scope):
                earned.append(note("raid.result.last_week"))
            elif score > await best_score(own, RAID_BOARD, self.week):
                earned.append(note("raid.result.best"))
            await record_best(own, RAID_BOARD, self.week, score)
            notes += [Note(each.key, each.values | {"seat": seat, "nickname": ""}) for each in earned]
        return notes
