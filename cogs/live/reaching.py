"""The ways to a battle's message: its token while that lives, and else the channel."""

import contextlib

import aiohttp
import discord

from cogs.ui import delivery
from cogs.ui.navigation import moved_screen
from cogs.ui.text import Text
from engine.game.core.live_battles import MessageRef

TOKEN_LIFE_MS = 14 * 60_000
DEAD_TOKEN_CODES = (10015, 10062, 50027)


class Unreachable(Exception):
    """A private message whose token has died."""


def has_token(ref: MessageRef, now: int) -> bool:
    return bool(ref.token) and now - ref.token_at < TOKEN_LIFE_MS


async def by_token(client: discord.Client, ref: MessageRef, parcel: delivery.Parcel) -> bool:
    """False, and the token is dropped, if it turns out to be dead."""
    token, known = ref.token, ref.message_id
    try:
        if ref.follow_up and not known:
            written = await delivery.follow_up(client, token, parcel, private=ref.private)
        else:
            written = await delivery.edit_by_token(client, token, parcel, known if ref.follow_up else None)
    except discord.HTTPException as error:
        if not (error.code in DEAD_TOKEN_CODES or error.status == 401 or (error.status == 404 and not known)):
            raise
        if ref.token == token:
            ref.token = ""
        return False
    ref.message_id = ref.message_id or written  # a crash may have come before the id was saved
    return True


async def by_channel(client: discord.Client, ref: MessageRef, parcel: delivery.Parcel, battle_id: int) -> bool:
    """False if the message may hold an older frame: an earlier process may have posted it and died."""
    if ref.private:
        raise Unreachable("its private message can no longer be edited")
    if ref.message_id:
        await delivery.edit_in_channel(client, ref.channel_id, ref.message_id, parcel)
        return True
    ref.message_id = await delivery.send_to_channel(client, ref.channel_id, parcel, f"{ref.token_at:x}-{battle_id:x}")
    return False


async def close(client: discord.Client, ref: MessageRef, t: Text, now: int) -> None:
    """A replaced panel would look alive and stand still. Tried once: it has usually been dismissed."""
    assert ref.message_id
    parcel = delivery.Parcel(moved_screen(t, private=ref.private))
    with contextlib.suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        if has_token(ref, now):
            await by_token(client, ref, parcel)
        elif not ref.private:
            await delivery.edit_in_channel(client, ref.channel_id, ref.message_id, parcel)
