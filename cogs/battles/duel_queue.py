"""The queue's buttons and messages. Its command is under /duel."""

import asyncio
import contextlib
import dataclasses
import functools
from weakref import WeakValueDictionary

from cogs.live import reaching
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.notice_drawing import draws_notice, reply_as_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui import delivery
from cogs.ui.screen import Screen
from cogs.ui.screens.battles.queue import call_screen, closed_screen, ended_screen, invitation_screen, waiting_screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.core import notices
from engine.game.core.context import Game
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.duels import queue
from engine.game.duels.queue import Place, QueueEntryRow
from engine.game.duels.queue_entries import CALL, INVITATION


class DuelQueue(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drawing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.game.on_queue.append(self._changed)

    @on_press("queue:join")
    async def join(self, ctx: Context, key: str) -> None:
        await join_queue(ctx, key)

    @on_press("queue:take")
    async def take(self, ctx: Context, key: str) -> None:
        await join_queue(ctx, key, invited=True)

    @on_press("ready:queue", Reach.ANY_CHANNEL)
    async def ready(self, ctx: Context, entry_id: int) -> None:
        await _present(ctx, await queue.called(self.game, ctx.who, entry_id))

    @on_press("queue:leave", Reach.ANY_CHANNEL)
    async def leave(self, ctx: Context, entry_id: int) -> None:
        await queue.leave(self.game, ctx.who, entry_id)
        await ctx.show(dataclasses.replace(ended_screen(ctx.t, "left"), way_home=False))

    @draws_notice(INVITATION)
    async def invitation(self, t: Text, notice: NoticeRow) -> Screen | None:
        return await _invitation(self.game, t, notice)

    @draws_notice(CALL)
    async def call(self, t: Text, notice: NoticeRow) -> Screen | None:
        if not notice.final and (asked := await queue.call(self.game, notice.server_id, int(notice.subject))):
            return call_screen(t, *asked)
        return closed_screen(t, notices.data_of(notice).get("state", "over")) if notice.message_id else None

    def _changed(self, row: QueueEntryRow, state: str) -> None:
        ref = MessageRef(row.channel_id, row.message_id, row.token, row.token_at, row.language, True, row.follow_up)
        if state in ("rated", "friendly"):  # the duel begins next, in the channel that the row names
            self.bot.shown_battles.expect(row.user_id, ref)
        if reaching.has_token(ref, self.game.clock.now()):
            self.bot.tasks.start(self._redraw(row, state, ref))

    async def _redraw(self, row: QueueEntryRow, state: str, ref: MessageRef) -> None:
        """In order, and tried once: a press on a screen that is out of date is still answered truly."""
        async with self._drawing.setdefault(row.id, asyncio.Lock()):
            with contextlib.suppress(*DELIVERY_ERRORS, Refusal, Unavailable):
                t = self.bot.texts[row.language]
                if state in ("waiting", "held"):
                    screen = waiting_screen(t, await queue.place_of(self.game, row), held=state == "held")
                else:
                    screen = ended_screen(t, state)
                await reaching.by_token(self.bot, ref, await delivery.wrap(screen, may_attach=False))


async def join_queue(ctx: Context, format_name: str | None, *, invited: bool = False) -> None:
    await _present(ctx, await queue.join(ctx.game, ctx.who, ctx.shared_ref(), format_name, invited=invited))


async def _present(ctx: Context, place: Place) -> None:
    sent = await ctx.reply(waiting_screen(ctx.t, place))
    ref = dataclasses.replace(ctx.shared_ref(), message_id=sent.message_id, follow_up=sent.follow_up)
    try:
        invites = await queue.present(ctx.game, ctx.who.server_id, place.row.id, ref)
    except Refusal as refusal:  # it was dropped while the reply was on its way
        return await ctx.update(Screen(body=ctx.t.note(refusal.note)))
    if invites:
        await reply_as_notice(ctx, INVITATION, place.format.key, functools.partial(_invitation, ctx.game))
    return None


async def _invitation(game: Game, t: Text, notice: NoticeRow) -> Screen | None:
    if not notice.final and (invitation := await queue.invitation(game, notice.server_id, notice.subject)):
        return invitation_screen(t, invitation)
    return closed_screen(t, "invitation") if notice.message_id else None
