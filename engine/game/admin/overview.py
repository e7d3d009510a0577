"""What the set-up screen shows."""

from typing import NamedTuple

from engine.game.admin import live_boards
from engine.game.core import notice_trouble
from engine.game.core.context import Game
from engine.game.core.notice_trouble import NoticeTroubleRow
from engine.game.core.servers import Server
from engine.game.seasons.schedule import Schedule, schedule_of, settings_of


class Overview(NamedTuple):
    server: Server
    now: int
    schedule: Schedule
    champion_role_id: int | None
    role_trouble: str
    board_channel_id: int | None
    troubles: list[NoticeTroubleRow]


async def read_overview(game: Game, server_id: int) -> Overview:
    async with game.scope(server_id) as scope:
        settings, schedule, board = await settings_of(scope), await schedule_of(scope), await live_boards.placed(scope)
        troubles = await notice_trouble.lately(scope)
        return Overview(scope.server, scope.now, schedule, settings.role_id, settings.role_trouble, board, troubles)
