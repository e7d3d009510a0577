"""The Watch button, and the film that a cup's final posts."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import NotReady, draws_notice
from cogs.runtime.router import on_press
from cogs.ui.permissions import may_attach_in
from cogs.ui.screen import Screen
from cogs.ui.screens.battles.film import film_screen, final_screen
from cogs.ui.text import Text
from engine.game.battles import replays
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow, data_of
from engine.game.tournaments.store import FINAL_FILM


class Films(Feature):
    async def cog_unload(self) -> None:
        self.bot.films.stop()

    @on_press("film")
    async def watch(self, ctx: Context, battle_id: int) -> None:
        """In a new message, so that the result stays."""
        replay = await replays.open_replay(self.game, ctx.who.server_id, battle_id)
        ctx.require_attach()
        await ctx.reply(film_screen(ctx.t, replay.record, await self.bot.films.for_member(ctx.who, ctx.t, replay)))

    @draws_notice(FINAL_FILM)
    async def final(self, t: Text, notice: NoticeRow) -> Screen | None:
        """It never waits for the film, which would hold up the channel's other notices."""
        if not may_attach_in(self.bot, notice.server_id, notice.channel_id):
            return None
        told = data_of(notice)
        try:
            replay = await replays.open_replay(self.game, notice.server_id, told["battle"])
        except Refusal:  # it went with its players' accounts
            return None
        if not (film := self.bot.films.if_ready(t, replay)):
            raise NotReady
        return final_screen(t, replay.record, film, told["cup"], league=told.get("league", False))
