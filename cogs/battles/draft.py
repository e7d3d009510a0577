"""A draft's messages and its buttons. The battle that follows takes the messages over."""

import contextlib
import dataclasses
import logging
from collections.abc import AsyncIterator

from cogs.battles.battle import redraw
from cogs.live import reaching
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui import delivery
from cogs.ui.navigation import moved_screen, with_way_home
from cogs.ui.screen import Screen
from cogs.ui.screens.battles.draft import called_off_screen, panel_screen, public_screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.notices import NoticeRow, data_of
from engine.game.core.refusals import DraftOver
from engine.game.duels import drafts
from engine.game.duels.drafts import Draft
from engine.game.duels.starting import Begun

log = logging.getLogger(__name__)


class Drafts(Feature):
    reach = Reach.ANY_CHANNEL

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self.game.on_draft.append(lambda server_id, draft_id: bot.tasks.start(_show_everyone(bot, server_id, draft_id)))

    @on_press("draft")
    async def show(self, ctx: Context, draft_id: int, page: int = 0) -> None:
        async with _or_the_battle(ctx):
            await _answer(ctx, await drafts.look(self.game, ctx.who.server_id, draft_id), page=page)

    @on_press("pick")
    async def pick(self, ctx: Context, draft_id: int, index: int, wanted: int) -> None:
        async with _or_the_battle(ctx):
            await _answer(ctx, await drafts.choose(self.game, ctx.who, draft_id, index, bool(wanted)))

    @on_press("ready:draft")
    async def lock_in(self, ctx: Context, draft_id: int) -> None:
        async with _or_the_battle(ctx):
            match await drafts.lock_in(self.game, ctx.who, draft_id):
                case Draft() as draft:
                    await _answer(ctx, draft)
                case LiveBattle() as live:
                    await redraw(ctx, live.record.id)
                case None:
                    await ctx.update(called_off_screen(ctx.t))

    @draws_notice(drafts.CALLED_OFF)
    async def called_off(self, t: Text, notice: NoticeRow) -> Screen | None:
        """Its token is tried first: nothing else reaches a private message."""
        ref, screen = MessageRef(**data_of(notice)["ref"]), called_off_screen(t)
        parcel = await delivery.wrap(with_way_home(t, screen) if ref.private else screen, may_attach=False)
        shown = reaching.has_token(ref, self.game.clock.now()) and await reaching.by_token(self.bot, ref, parcel)
        return None if shown or ref.private else screen


async def open_duel(ctx: Context, begun: Begun) -> None:
    """Show the battle, or the draft, that this interaction began."""
    if isinstance(begun, LiveBattle):
        return await ctx.open_battle(begun)
    ref, t = begun.state.message_ref, ctx.bot.texts[begun.state.message_ref.language]
    screen = panel_screen(t, begun, begun.record.steered[0]) if begun.record.is_solo else public_screen(t, begun)
    parcel = await delivery.wrap(screen, may_attach=False)
    try:
        if ref.message_id:
            ctx.bot.shown_battles.release(ref.message_id)
            sent = await ctx.responder.edit(parcel)
        else:
            sent = await ctx.responder.send(parcel, private=ref.private)
        await _note(
            ctx.bot, begun, None, dataclasses.replace(ref, message_id=sent.message_id, follow_up=sent.follow_up)
        )
    finally:
        if not begun.record.is_solo:
            ctx.bot.tasks.start(_hand_panels(ctx.bot, begun))
    return None


@contextlib.asynccontextmanager
async def _or_the_battle(ctx: Context) -> AsyncIterator[None]:
    """A press that comes just too late gets the player's panel."""
    try:
        yield
    except DraftOver:
        if not (battle_id := await drafts.battle_of(ctx.game, ctx.who)):
            raise
        await redraw(ctx, battle_id)


async def _answer(ctx: Context, draft: Draft, *, page: int = 0) -> None:
    seat, pressed = draft.record.seat_of(ctx.who.user_id), ctx.interaction.message
    parcel = await delivery.wrap(panel_screen(ctx.t, draft, seat, page), may_attach=False)
    before = draft.panel(seat)
    if pressed and before and pressed.id == before.message_id:
        await ctx.responder.edit(parcel)
        return
    sent = await (ctx.responder.edit(parcel) if ctx.on_private_message else ctx.responder.send(parcel, private=True))
    ref = dataclasses.replace(ctx.shared_ref(), message_id=sent.message_id, follow_up=sent.follow_up, private=True)
    await _note(ctx.bot, draft, seat, ref)
    if before and before.message_id:
        await _deliver(ctx.bot, draft, before, moved_screen(ctx.bot.texts[before.language], private=True))


async def _show_everyone(bot: BaseBot, server_id: int, draft_id: int) -> None:
    try:
        draft = await drafts.look(bot.game, server_id, draft_id)
    except (DraftOver, Unavailable):
        return
    ref = draft.state.message_ref
    if not draft.record.is_solo and await _deliver(bot, draft, ref, public_screen(bot.texts[ref.language], draft)):
        await _note(bot, draft, None, ref)
    await _hand_panels(bot, draft)


async def _hand_panels(bot: BaseBot, draft: Draft) -> None:
    """A player with no token gets theirs from the public message's button."""
    channel_id = draft.state.message_ref.channel_id
    for seat in draft.record.steered:
        ref = draft.panel(seat) or bot.shown_battles.expected(channel_id, draft.record.participants[seat].user_id or 0)
        if ref and await _deliver(bot, draft, ref, panel_screen(bot.texts[ref.language], draft, seat)):
            await _note(bot, draft, seat, ref)


async def _deliver(bot: BaseBot, draft: Draft, ref: MessageRef, screen: Screen) -> bool:
    """Tried once: the draft ends on time whatever is seen of it."""
    parcel = await delivery.wrap(screen, may_attach=False)
    try:
        if not (reaching.has_token(ref, bot.game.clock.now()) and await reaching.by_token(bot, ref, parcel)):
            await reaching.by_channel(bot, ref, parcel, -draft.id)  # negative, so that no battle has its nonce
    except (*DELIVERY_ERRORS, reaching.Unreachable) as error:
        log.warning("A message of draft %s was not shown: %s", draft.id, error)
        return False
    return True


async def _note(bot: BaseBot, draft: Draft, seat: int | None, ref: MessageRef) -> None:
    with contextlib.suppress(DraftOver, Unavailable):  # then the battle sends a message of its own
        await drafts.shown(bot.game, draft.record.server_id, draft.id, seat, ref)
