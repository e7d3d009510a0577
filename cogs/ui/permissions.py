"""What the bot needs in a channel."""

import discord

from cogs.ui.text import Text

NEEDED_PERMISSIONS = ("view_channel", "send_messages", "send_messages_in_threads", "attach_files")


def may_attach_in(client: discord.Client, server_id: int, channel_id: int) -> bool:
    """For a message that no interaction speaks for."""
    guild = client.get_guild(server_id)
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    return channel is not None and channel.permissions_for(channel.guild.me).attach_files


def missing_to_post(t: Text, channel: discord.abc.GuildChannel | discord.Thread) -> str:
    """The permissions that it lacks to send a message there which answers nobody. Empty if it can."""
    allowed = channel.permissions_for(channel.guild.me)
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return ", ".join(t(f"permission.{each}") for each in ("view_channel", sending) if not getattr(allowed, each))
