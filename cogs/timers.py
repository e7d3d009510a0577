"""The one timer that rings alarms and brings notices to their channels."""

import asyncio
import inspect
import logging
from http import HTTPStatus
from typing import Any

import discord

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.server_language import server_text
from cogs.ui import delivery
from cogs.ui.held_pictures import held_by
from cogs.ui.permissions import may_attach_in
from cogs.ui.screen import Screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game import alarm_loop
from engine.game.core import notices
from engine.game.core.notices import NoticeRow

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
MOST_AT_ONCE = 20
EDIT_SECONDS = 20
UNKNOWN_MESSAGE = 10008


class Timers(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drawers: dict[str, Any] = {}
        self._busy_channels: set[int] = set()

    @Feature.listener()
    async def on_ready(self) -> None:
        self.game.up_since = self.game.clock.now()
        if not self._drawers:
            for cog in self.bot.cogs.values():
                marked = inspect.getmembers(cog, lambda member: hasattr(member, "notice_kind"))
                self._drawers |= {drawer.notice_kind: drawer for _, drawer in marked}
            self.bot.tasks.repeat("alarms and notices", self._look, LOOK_SECONDS)

    @draws_notice("moved")
    async def moved(self, t: Text, notice: NoticeRow) -> Screen:
        return Screen(body=t("notice.moved"))

    async def _look(self) -> None:
        await alarm_loop.ring_due(self.game, self.bot.owns)
        if self.game.next_notice.take(self.game.clock.now()):
            try:
                await self._hand_out()
            except Exception:
                self.game.next_notice.bring_forward(0)
                raise

    async def _hand_out(self) -> None:
        """Each channel is its own task, so that a slow one holds up no other."""
        busy = set(self._busy_channels)  # as of the read: one that finishes meanwhile has a stale row in it

        def wanted(notice: NoticeRow) -> bool:
            return self.bot.owns(notice.server_id) and notice.channel_id not in busy

        for notice in await notices.due(self.game, wanted, MOST_AT_ONCE - len(busy)):
            self._busy_channels.add(notice.channel_id)
            self.bot.tasks.start(self._attend(notice))

    async def _attend(self, notice: NoticeRow) -> None:
        try:
            try:
                await self._deliver(notice)
            except DELIVERY_ERRORS as error:
                log.warning("The %s notice of server %s was not shown: %s", notice.kind, notice.server_id, error)
                gone = isinstance(error, discord.HTTPException) and error.status == HTTPStatus.NOT_FOUND
                await (self._lost(notice, getattr(error, "code", 0)) if gone else notices.failed(self.game, notice))
            except Unavailable:
                raise
            except Exception:
                log.exception("The %s notice of server %s cannot be drawn", notice.kind, notice.server_id)
                await notices.failed(self.game, notice)
        except Unavailable as error:
            log.warning("The %s notice of server %s is waiting: %s", notice.kind, notice.server_id, error)
        finally:
            self._busy_channels.discard(notice.channel_id)
            self.game.next_notice.bring_forward(0)

    async def _deliver(self, notice: NoticeRow) -> None:
        t = self.bot.texts[notice.language] if notice.language else await server_text(self.bot, notice.server_id)
        if not (screen := await self._drawers[notice.kind](t, notice)):
            return await notices.drop(self.game, notice)
        may_attach, message_id = may_attach_in(self.bot, notice.server_id, notice.channel_id), notice.message_id
        parcel = await delivery.wrap(screen, may_attach=may_attach, holding=held_by(self.bot, message_id))
        async with asyncio.timeout(EDIT_SECONDS):
            if message_id:
                await delivery.edit_in_channel(self.bot, notice.channel_id, message_id, parcel)
            else:
                nonce = f"n{notice.id:x}-{notice.server_id & 0xFFFFFFFF:x}"
                message_id = await delivery.send_to_channel(self.bot, notice.channel_id, parcel, nonce)
        return await notices.shown(self.game, notice, message_id)

    async def _lost(self, notice: NoticeRow, code: int) -> None:
        if told := self._drawers[notice.kind].if_deleted:
            await told(self.game, notice)
        elif code == UNKNOWN_MESSAGE:
            return await notices.repost(self.game, notice)
        return await notices.drop(self.game, notice)
