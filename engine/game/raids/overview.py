"""The week's raid as one member sees it."""

from typing import NamedTuple

from sqlalchemy import select

from engine.content.pack.model import Species
from engine.content.rules.model import RaidRules
from engine.game.core.context import Game, Who
from engine.game.core.weeks import week_of, week_start
from engine.game.raids import lobbies, rewards
from engine.game.raids.party import boss_of
from engine.game.rankings import leaderboards
from engine.game.rankings.best_scores import best_score
from engine.game.rankings.boards import RAID_BOARD
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.raids import RaidCatchRow, raid_lobbies


class RaidWeek(NamedTuple):
    boss: Species
    rules: RaidRules
    ends_at: int
    rewarded: bool
    own_score: int
    top_score: int
    """Either is 0 for no clear."""
    waiting: list[RaidCatchRow]
    lobby_id: int | None
    """The member's own, or else the channel's newest."""
    joined: bool


async def show(game: Game, who: Who, channel_id: int) -> RaidWeek:
    async with game.player_scope(who) as scope:
        week, own = week_of(scope), await lobbies.lobby_of(scope, scope.player.id)
        top, _ = await leaderboards.best(scope, BoardKey(who.server_id, RAID_BOARD, week), 1)
        here = select(raid_lobbies.c.id).filter_by(server_id=who.server_id, channel_id=channel_id)
        return RaidWeek(
            boss_of(scope, week),
            scope.rules.raid,
            week_start(week + 1),
            await rewards.is_claimed(scope, week),
            await best_score(scope, RAID_BOARD, week),
            top[0].score if top else 0,
            await rewards.waiting(scope),
            own.id if own else await scope.tx.value(here.order_by(raid_lobbies.c.id.desc()).limit(1)),
            own is not None,
        )
