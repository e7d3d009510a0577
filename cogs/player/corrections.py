"""Calls the members whose game an admin has corrected, and shows each what changed."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import Button, Screen
from cogs.ui.screens.corrections import own_corrections_screen
from cogs.ui.text import Text
from engine.game.core import corrections
from engine.game.core.context import Who
from engine.game.core.notices import NoticeRow
from engine.game.players.language import language_for


class Corrections(Feature):
    reach = Reach.EVEN_BANNED

    @draws_notice(corrections.NOTICE)
    async def call(self, t: Text, notice: NoticeRow) -> Screen | None:
        """In the language of each of those whom it calls."""
        if not (called := await corrections.called_by(self.game, notice)):
            return None
        spoken = [await language_for(self.game, Who(notice.server_id, each)) or t.language for each in called]
        texts = list(dict.fromkeys(self.bot.texts[each] for each in spoken))
        see = Button("corrections", texts[0]("corrected.see"), "🛡️")
        return Screen(body="\n".join(each("corrected.call") for each in texts), rows=[[see]], pings=called)

    @on_press("corrections")
    async def show(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(own_corrections_screen(ctx.t, await corrections.read_own(self.game, ctx.who, page)))
