"""The one timer that rings alarms and brings notices to their channels."""

import asyncio
import contextlib
import logging
from http import HTTPStatus
from typing import Any

import discord

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.marks import marked
from cogs.runtime.notice_drawing import NotReady, draws_notice
from cogs.runtime.server_language import server_text
from cogs.ui import delivery
from cogs.ui.discord_internals import by_id
from cogs.ui.held_pictures import held_by
from cogs.ui.permissions import may_attach_in
from cogs.ui.screen import Screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game import alarm_loop, uptime
from engine.game.core import notices
from engine.game.core.notice_trouble import Reason
from engine.game.core.notices import NoticeRow
from engine.game.notice_queue import NoticeQueue

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
EDIT_SECONDS = 20
UNKNOWN_MESSAGE, THREAD_ARCHIVED = 10008, 50083
REASONS: dict[int, Reason] = {160005: "locked", THREAD_ARCHIVED: "archived", 200000: "automod"}


class Timers(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drawers: dict[str, Any] = {}
        self._queue = NoticeQueue(self.game, bot.owns)
        self._busy_channels: dict[int, int] = {}
        """With their servers."""

    @Feature.listener()
    async def on_ready(self) -> None:
        if not self._drawers:
            await self._connected(*self.bot.served_shards)
            for cog in self.bot.cogs.values():
                self._drawers |= {drawer.notice_kind: drawer for drawer in marked(cog, "notice_kind")}
            self.bot.tasks.repeat("alarms and notices", self._look, LOOK_SECONDS)

    @Feature.listener("on_shard_ready")
    @Feature.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        if self._drawers:
            await self._connected(shard)

    @Feature.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.game.presence.connected.discard(shard)

    async def _connected(self, *shards: int) -> None:
        self.game.presence.connected.update(shards)
        self.game.next_alarm.bring_forward(0)
        with contextlib.suppress(Unavailable):  # the next look tries again
            await uptime.beat(self.game)

    @draws_notice("moved")
    async def moved(self, t: Text, notice: NoticeRow) -> Screen:
        return Screen(body=t("notice.moved"))

    async def _look(self) -> None:
        """No deadline passes for members whose presses cannot arrive. A slow channel holds up no other."""
        await alarm_loop.ring_due(self.game, self.game.presence.reaches)
        for notice in await self._queue.take(self._busy_channels):
            self._busy_channels[notice.channel_id] = notice.server_id
            self.bot.tasks.start(self._attend(notice))

    async def _attend(self, notice: NoticeRow) -> None:
        try:
            try:
                await self._deliver_or_reopen(notice)
            except DELIVERY_ERRORS as error:
                log.warning("The %s notice of server %s was not shown: %s", notice.kind, notice.server_id, error)
                status, code = (error.status, error.code) if isinstance(error, discord.HTTPException) else (0, 0)
                if status == HTTPStatus.NOT_FOUND:
                    await self._lost(notice, code)
                else:
                    forbidden = status == HTTPStatus.FORBIDDEN
                    await notices.failed(self.game, notice, REASONS.get(code, "forbidden" if forbidden else None))
            except NotReady:
                await notices.failed(self.game, notice)
            except Unavailable:
                raise
            except Exception:
                log.exception("The %s notice of server %s cannot be drawn", notice.kind, notice.server_id)
                await notices.failed(self.game, notice)
        except Unavailable as error:
            log.warning("The %s notice of server %s is waiting: %s", notice.kind, notice.server_id, error)
        finally:
            del self._busy_channels[notice.channel_id]

    async def _deliver_or_reopen(self, notice: NoticeRow) -> None:
        """A post reopens an archived thread by itself, but an edit does not."""
        try:
            await self._deliver(notice)
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            try:
                async with asyncio.timeout(EDIT_SECONDS):
                    await by_id(self.bot).edit_channel(notice.channel_id, archived=False)
            except discord.Forbidden as refusal:
                raise (refusal if refusal.code in REASONS else error) from None
            await self.game.clock.sleep(1)  # until it is back in the cache, which says whether pictures are allowed
            await self._deliver(notice)

    async def _deliver(self, notice: NoticeRow) -> None:
        t = self.bot.texts[notice.language] if notice.language else await server_text(self.bot, notice.server_id)
        if not (screen := await self._drawers[notice.kind](t, notice)):
            return await notices.drop(self.game, notice)
        may_attach, message_id = may_attach_in(self.bot, notice.server_id, notice.channel_id), notice.message_id
        parcel = await delivery.wrap(screen, may_attach=may_attach, holding=held_by(self.bot, message_id))
        async with asyncio.timeout(EDIT_SECONDS):
            if message_id:
                async with self.bot.notice_edits.editing(message_id):
                    if not await notices.is_kept(self.game, notice):  # a battle may have taken its message meanwhile
                        return None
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
