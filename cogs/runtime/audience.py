"""Who can see a channel. The bot is given no list of members, so it goes by roles and overwrites."""

import discord

STAFF = discord.Permissions(
    administrator=True,
    manage_guild=True,
    manage_channels=True,
    manage_roles=True,
    manage_messages=True,
    kick_members=True,
    ban_members=True,
    moderate_members=True,
)

Channel = discord.abc.GuildChannel | discord.Thread


def audience(channel: Channel, admin_role_id: int | None) -> list[str] | None:
    """None if everyone can see it. Otherwise mentions of the roles and members that can, without staff roles."""
    guild, place = channel.guild, channel.parent if isinstance(channel, discord.Thread) else channel
    if not place or place.permissions_for(guild.default_role).view_channel:
        return None
    ordinary = (each for each in guild.roles if not (each.permissions.value & STAFF.value or each.is_bot_managed()))
    roles = [each for each in ordinary if each.id != admin_role_id and place.permissions_for(each).view_channel]
    named = [each.id for each, overwrite in place.overwrites.items() if overwrite.view_channel]
    members = [each for each in named if each != guild.me.id and not guild.get_role(each)]
    return [*(each.mention for each in roles), *(f"<@{each}>" for each in members)]
