"""What /arena check finds: the bot's permissions in each of the game's channels."""

from collections.abc import Sequence

import discord

from cogs.runtime.context import Context
from cogs.ui.screens.admin import check_screen
from engine.game.admin.audit import Entry


class ArenaCheck:
    async def run(self, ctx: Context, deletions: Sequence[Entry]) -> None:
        await ctx.show(check_screen(ctx.t, await _permissions_by_channel(ctx), deletions))


async def _permissions_by_channel(ctx: Context) -> dict[int, discord.Permissions]:
    guild, server = ctx.bot.get_guild(ctx.who.server_id), await ctx.game.server(ctx.who.server_id)
    found = {
        channel.id: _permissions(channel)
        for channel in (guild.channels if guild else ())
        if channel.id in {*server.channels, server.spawn_channel_id}
    }
    found.setdefault(ctx.interaction.channel_id or 0, ctx.interaction.app_permissions)
    return found


def _permissions(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """What has no use in this kind of channel counts as given."""
    permissions = channel.permissions_for(channel.guild.me)
    permissions.send_messages |= isinstance(channel, discord.ForumChannel)
    permissions.send_messages_in_threads |= isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return permissions
