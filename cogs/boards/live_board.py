"""The board that the bot keeps in a channel."""

import contextlib

import discord

from cogs.runtime.base_bot import Feature
from cogs.runtime.notice_drawing import draws_notice
from cogs.ui.screen import Screen
from cogs.ui.screens.boards.board import board_view, live_board_screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.admin import live_boards
from engine.game.core import notices
from engine.game.core.context import Who
from engine.game.core.notices import NoticeRow
from engine.game.core.servers import LIVE_BOARD
from engine.game.rankings import leaderboards, live_board

NOBODY = 0


class LiveBoards(Feature):
    async def cog_load(self) -> None:
        self.game.before_commit.append(live_board.follow_changes)

    @draws_notice(LIVE_BOARD, if_deleted=live_boards.lost)
    async def draw(self, t: Text, notice: NoticeRow) -> Screen | None:
        if notice.final:  # nobody stays named in a message that no deletion or ban will reach
            return Screen(body=t("live_board.ended")) if notice.message_id else None
        data, server = notices.data_of(notice), await self.game.server(notice.server_id)
        view = board_view(server, self.game.pack, data["key"], data["kind"], 0)
        board = await leaderboards.read_kind(self.game, Who(server.id, NOBODY), view.kind, view.key)
        return live_board_screen(t, view, board)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """The edit fails if it took the board along, in itself or in one of its threads."""
        with contextlib.suppress(Unavailable):  # then the board's next change finds it out
            if (server := self.game.servers.get(channel.guild.id)) and server.live_board:
                async with self.game.scope(server.id, write=True) as scope:
                    await live_board.refresh(scope, 0)
