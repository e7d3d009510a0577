"""The public message of a challenge or trade: posting it, and saying that it has closed."""

import logging

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.ui.screen import WARNING, Screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.core import offers
from engine.game.core.notices import NoticeRow, data_of
from engine.game.core.offers import Kind, Posting, Reason

log = logging.getLogger(__name__)


class Offers(Feature):
    @draws_notice("challenge")
    async def challenge(self, t: Text, notice: NoticeRow) -> Screen | None:
        return closed_screen(t, "challenge", data_of(notice)["reason"]) if notice.message_id else None

    @draws_notice("trade")
    async def trade(self, t: Text, notice: NoticeRow) -> Screen | None:
        return closed_screen(t, "trade", data_of(notice)["reason"]) if notice.message_id else None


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
