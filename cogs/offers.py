"""The one timer that closes challenges and trades, and makes their messages say so."""

import asyncio
import logging
from http import HTTPStatus

import discord

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.ui import delivery
from cogs.ui.screen import WARNING, Screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.core import offers
from engine.game.core.offers import Closed, Kind, Posting, Reason

log = logging.getLogger(__name__)

LOOK_SECONDS = 5
EACH_LOOK = 20
"""The most servers swept, and messages edited, at one look."""
EDIT_SECONDS = 10


class Offers(Feature):
    _watching = False

    @Feature.listener()
    async def on_ready(self) -> None:
        if not self._watching:
            self._watching = True
            self.bot.tasks.start(self._watch())

    async def _watch(self) -> None:
        while True:
            await self.game.clock.sleep(LOOK_SECONDS)
            try:
                await offers.close_lapsed(self.game, self.bot.owns, EACH_LOOK)
                due = await offers.untold(self.game, self.bot.owns, EACH_LOOK)
                for closed, settled in zip(due, await asyncio.gather(*map(self._tell, due)), strict=True):
                    await offers.tried(self.game, closed, again=not settled)
            except Unavailable as error:
                log.warning("Closed offers will be looked at again: %s", error)

    async def _tell(self, closed: Closed) -> bool:
        """False if it is worth another try."""
        _, channel_id, message_id, language = closed.posting
        if not channel_id or not message_id:
            return True
        screen = closed_screen(self.bot.texts[language], closed.kind, closed.reason)
        try:
            async with asyncio.timeout(EDIT_SECONDS):
                parcel = await delivery.wrap(screen, may_attach=False)
                await delivery.edit_in_channel(self.bot, channel_id, message_id, parcel)
        except DELIVERY_ERRORS as error:
            log.warning("The message of %s %s was not closed: %s", closed.kind, closed.posting.id, error)
            hopeless = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
            return isinstance(error, discord.HTTPException) and error.status in hopeless
        return True


async def post_offer(ctx: Context, kind: Kind, offer_id: int, t: Text, screen: Screen) -> None:
    """Answer with an offer's public message, and remember where it is and in what language."""
    sent = await ctx.reply(screen, public=True)
    posting = Posting(offer_id, ctx.interaction.channel_id, sent.message_id, t.language)
    try:
        await offers.posted(ctx.game, ctx.who.server_id, kind, posting)
    except Unavailable as error:  # the offer stands, so the member must not be told that it failed
        log.warning("The message of %s %s was not noted: %s", kind, offer_id, error)


def closed_screen(t: Text, kind: Kind, reason: Reason) -> Screen:
    return Screen(body=t(f"{'duel' if kind == 'challenge' else 'trade'}.{reason}"), colour=WARNING)
