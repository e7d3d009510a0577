"""The /arena group. Its commands are spread over the `admin*` modules, which `Admin` joins into one cog."""

from discord import app_commands

arena = app_commands.Group(name="arena", description="Admins: run the game on this server")
