"""Who may do what, and where. Checked as each command runs, because a server can override Discord's own defaults."""

import discord

from cogs.runtime.base_bot import Interaction
from cogs.runtime.context import Context
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server

# Admins can always put things right, and anyone can always reach their own data.
_OPEN_COMMANDS = ("arena", "ruleset", "format", "account")
_OPEN_PRESSES = (
    *("rules:", "revision", "format", "audit:", "account:", "cup_"),
    *("confirm:rule", "confirm:format", "confirm:season:", "confirm:account"),
    "setup",
)
_ANYWHERE_PRESSES = (
    "move:",
    "forfeit:",
    "throw:",
    "claim:",
    "board",
    "ladders:",
    "join:",
    "ready:",
    "controls:",
    "tournament:",
    "tournament_leave:",
    "confirm:tournament_leave:",
    "season",
    "hall",
    "reminders:stop:",
)


async def admin_context(interaction: Interaction) -> Context:
    ctx = Context(interaction)
    await require_admin(ctx)
    return ctx


async def require_admin(ctx: Context) -> None:
    if not await is_admin(ctx):
        raise Refusal("admins_only")


async def is_admin(ctx: Context) -> bool:
    user, role_id = ctx.interaction.user, (await ctx.game.server(ctx.who.server_id)).admin_role_id
    has_role = role_id is not None and isinstance(user, discord.Member) and user.get_role(role_id) is not None
    return has_role or manages_server(ctx)


def manages_server(ctx: Context) -> bool:
    return ctx.interaction.permissions.manage_guild or ctx.interaction.permissions.administrator


def require_welcome(interaction: Interaction, server: Server) -> None:
    banned, pressed = interaction.user.id in server.banned, interaction.custom_id or ""
    if not (banned or server.channels):
        return
    if pressed.startswith(_OPEN_PRESSES) or dict(interaction.data or {}).get("name") in _OPEN_COMMANDS:
        return
    if banned:
        raise Refusal("banned")
    here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
    if server.channels.isdisjoint(here) and not pressed.startswith(_ANYWHERE_PRESSES):
        raise Refusal("wrong_channel", channels=sorted(server.channels))
