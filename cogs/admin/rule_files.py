"""Reads a rules or format file that an admin has attached."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from engine.content.rules.files import MAX_BYTES
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.messages import Refusal

T = TypeVar("T")

DOWNLOAD_SECONDS = 2


async def read_attached(ctx: Context, file: discord.Attachment, read: Callable[[bytes], T], too_large: str) -> T:
    """`read` runs off the event loop."""
    if file.size > MAX_BYTES:
        raise Refusal(too_large, name=file.filename, limit=MAX_BYTES // 1024)
    try:
        data = await asyncio.wait_for(file.read(), DOWNLOAD_SECONDS)
    except DELIVERY_ERRORS:
        raise Refusal("file_unreadable", name=file.filename) from None
    async with ctx.bot.heavy_work.turn(ctx.who):
        with refusing_bad_rules():
            return await asyncio.to_thread(read, data)
