"""The /arena group. Its commands are spread over the modules beside this one, which `Admin` joins into one cog."""

from discord import Permissions, app_commands

arena = app_commands.Group(
    name="arena", description="Admins: run the game on this server", default_permissions=Permissions(manage_guild=True)
)
