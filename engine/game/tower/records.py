"""Record floors: a new best of the whole server, this season and under one ruleset."""

from sqlalchemy import select

from engine.game.core.announcing import announce
from engine.game.core.context import PlayerScope
from engine.game.core.messages import note
from engine.game.rankings.boards import tower_board
from engine.game.tower.floors import BOSS_EVERY
from engine.game.tower.runs import Run
from engine.storage.tables.boards import scores
from engine.storage.tables.players import players

LOWEST_RECORD = BOSS_EVERY
"""Or a season's very first floor would be news."""


async def announce_if_record(scope: PlayerScope, run: Run, channel_id: int) -> None:
    """Call before the floor is scored. A climb is announced once, however far it then goes."""
    state = run.state
    if state.floor < LOWEST_RECORD or state.floor <= await _record(scope, state.ruleset):
        return
    if await scope.claim(f"record:{run.id}"):
        await announce(scope, channel_id, note("feat.floor", floor=state.floor, ruleset=state.ruleset))


async def _record(scope: PlayerScope, ruleset: str) -> int:
    """As the board shows it: without banned members."""
    query = (
        select(scores.c.score)
        .filter_by(server_id=scope.server.id, board=tower_board(ruleset), season=scope.server.season)
        .join(players, players.c.id == scores.c.player_id)
        .where(players.c.user_id.not_in(scope.server.banned))
        .order_by(scores.c.score.desc())
        .limit(1)
    )
    return int(await scope.tx.value(query) or 0)
