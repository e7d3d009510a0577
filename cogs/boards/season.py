"""/season and the hall of fame, and what the announcement channel is told of seasons and rules."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from cogs.ui.screens.admin.rule_news import rule_news_screen
from cogs.ui.screens.boards.season import ended_screen, hall_screen, season_screen, warning_screen
from cogs.ui.text import Text
from engine.game.admin.rule_news import RULE_NEWS
from engine.game.core.context import Game
from engine.game.core.notices import NoticeRow, data_of
from engine.game.seasons import hall_of_fame, podium
from engine.game.seasons.schedule import END, WARNING


async def _stays_deleted(game: Game, notice: NoticeRow) -> None:
    """Old news is not posted again."""


class Seasons(Feature):
    @app_commands.command()
    async def season(self, interaction: Interaction) -> None:
        """See when the season ends, its prizes and the hall of fame"""
        await self.show(Context(interaction))

    @on_press("season", Reach.ANY_CHANNEL)
    async def show(self, ctx: Context) -> None:
        await ctx.show(season_screen(ctx.t, await podium.read_standings(self.game, ctx.who.server_id)))

    @on_press("hall", Reach.ANY_CHANNEL)
    async def hall(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(hall_screen(ctx.t, await hall_of_fame.read_hall(self.game, ctx.who.server_id, page)))

    @draws_notice(WARNING, if_deleted=_stays_deleted)
    async def warning(self, t: Text, notice: NoticeRow) -> Screen | None:
        if notice.final and not notice.message_id:
            return None
        server = await self.game.server(notice.server_id)
        return warning_screen(t, server, data_of(notice)["season"], int(notice.subject))

    @draws_notice(END, if_deleted=_stays_deleted)
    async def ended(self, t: Text, notice: NoticeRow) -> Screen:
        async with self.game.scope(notice.server_id) as scope:
            (season,) = await hall_of_fame.past(scope, [int(notice.subject)])
        return ended_screen(t, season)

    @draws_notice(RULE_NEWS)
    async def rule_news(self, t: Text, notice: NoticeRow) -> Screen:
        return rule_news_screen(t, data_of(notice))
