"""How an interaction reaches a cog: the bot, routing, limits, access and errors."""
