"""Who may do what, and where. Checked as each command runs, because a server can override Discord's own defaults."""

import discord

from cogs.runtime.base_bot import Interaction
from cogs.runtime.context import Context
from cogs.runtime.reach import Reach
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server

AS_ADMIN = "as_admin"
"""Marks, in its extras, an interaction that only an admin may make."""


async def admin_context(interaction: Interaction) -> Context:
    ctx = Context(interaction)
    await require_admin(ctx)
    return ctx


async def require_admin(ctx: Context) -> None:
    if not await is_admin(ctx):
        raise Refusal("admins_only")
    ctx.interaction.extras[AS_ADMIN] = True


async def is_admin(ctx: Context) -> bool:
    user, role_id = ctx.interaction.user, (await ctx.game.server(ctx.who.server_id)).admin_role_id
    has_role = role_id is not None and isinstance(user, discord.Member) and user.get_role(role_id) is not None
    return has_role or manages_server(ctx)


def manages_server(ctx: Context) -> bool:
    return ctx.interaction.permissions.manage_guild or ctx.interaction.permissions.administrator


def require_welcome(interaction: Interaction, server: Server, reach: Reach) -> None:
    if reach < Reach.EVEN_BANNED and interaction.user.id in server.banned:
        raise Refusal("banned")
    if reach < Reach.ANY_CHANNEL and server.channels:
        here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
        if server.channels.isdisjoint(here):
            raise Refusal("wrong_channel", channels=sorted(server.channels))
