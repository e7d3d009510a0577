"""How a cog says what a kind of notice shows, and posts one as its reply."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from cogs.runtime.context import Context
from cogs.ui.screen import Screen
from engine.errors import Unavailable
from engine.game.core import notices

Drawer = Callable[..., Awaitable[Screen | None]]
D = TypeVar("D", bound=Drawer)


class NotReady(Exception):
    """Raised by a drawer that is to be asked again a little later."""


def draws_notice(kind: str, *, if_deleted: Callable[..., Awaitable[None]] | None = None) -> Callable[[D], D]:
    """Marks a cog method that gets a Text and a NoticeRow, and returns its Screen, or None if it is not wanted.

    A message that somebody deletes is posted again at its next change. With `if_deleted`, that is called with the game
    and the notice instead, and the notice is dropped, as it always is with its channel.
    """

    def mark(drawer: Any) -> Any:
        drawer.notice_kind, drawer.if_deleted = kind, if_deleted
        return drawer

    return mark


async def reply_as_notice(ctx: Context, kind: str, subject: notices.Subject, drawer: Drawer) -> None:
    """For a notice just posted with the delay `REPLYING_MS`. A reply needs no permission in the channel."""
    async with ctx.game.scope(ctx.who.server_id) as scope:
        notice = await notices.find(scope, kind, subject)
    if notice and (screen := await drawer(ctx.bot.texts[notice.language or ctx.t.language], notice)):
        sent = await ctx.reply(screen, public=True)
        with contextlib.suppress(Unavailable):  # then it is posted again
            await notices.shown(ctx.game, notice, sent.message_id)
