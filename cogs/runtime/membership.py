"""Which servers the bot is a member of. Its commands can be present in others too."""

import discord

from cogs.ui.permissions import NEEDED_PERMISSIONS
from engine.game.core.messages import Refusal


class NotInstalled(Refusal):
    def __init__(self) -> None:
        super().__init__("not_installed")


class Membership:
    """discord.py keeps a server in its cache after a new session that lacks it, but renews every other."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._before: dict[int, list[discord.Guild]] = {}
        self._gone: dict[int, discord.Guild] = {}

    def holds(self, server_id: int) -> bool:
        """A server in an outage stays in the cache, marked unavailable, so it counts."""
        guild = self._client.get_guild(server_id)
        return guild is not None and guild is not self._gone.get(server_id)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._before[shard] = [guild for guild in self._client.guilds if guild.shard_id == shard]

    async def on_shard_resumed(self, shard: int) -> None:
        self._before.pop(shard, None)

    async def on_shard_connect(self, shard: int) -> None:
        self._gone |= {old.id: old for old in self._before.pop(shard, ()) if self._client.get_guild(old.id) is old}

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._gone.pop(guild.id, None)


def invite_link(application_id: int, *, manage_roles: bool = False) -> str:
    """Manage Roles is asked only of a server that has chosen a champion role."""
    wanted = discord.Permissions(manage_roles=manage_roles, **dict.fromkeys(NEEDED_PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=wanted)
