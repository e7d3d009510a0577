"""Wild spawns: their message, and the button that claims one."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.markup import moment, plain
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.creatures.verdict import verdict_lines
from cogs.ui.text import Text
from engine.game.core.notices import NoticeRow
from engine.game.wild import spawns


class Spawns(Feature):
    @on_press("claim", Reach.ANY_CHANNEL)
    async def claim(self, ctx: Context, spawn_id: int) -> None:
        closes_at = await spawns.claim(self.game, ctx.who, spawn_id)
        await ctx.reply(Screen(body=ctx.t("spawn.entered", when=moment(closes_at))))

    @draws_notice(spawns.SPAWN)
    async def spawn(self, t: Text, notice: NoticeRow) -> Screen | None:
        if not (spawn := await spawns.shown_by(self.game, notice)) or (notice.final and not notice.message_id):
            return None
        wild = spawn.wild
        title = t("spawn.title", name="✨" * wild.radiant + plain(t.species(wild.species)), level=wild.level)
        button = Button("capture", t("button.capture"), "🌿")
        if not notice.final:
            body = t("spawn.open", when=moment(spawn.closes_at)) if spawn.closes_at else t("spawn.waiting")
            button = Button(f"claim:{notice.subject}", t("spawn.claim"), "⚪", Style.GREEN)
        elif spawn.winner is None:
            body = t("spawn.unpaid" if spawn.entrants else "spawn.unclaimed")
        else:
            name = plain(spawn.winner) or t("rival.duel")
            body = lines(t("spawn.won", name=name, count=spawn.entrants), *verdict_lines(t, wild.species, wild.rolls))
        return Screen(title, body, [[button]], picture=portrait_picture(t, wild.species, wild.radiant))
